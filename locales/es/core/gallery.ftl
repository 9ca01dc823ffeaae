gallery_example = Ejemplo
gallery_shows = Qué muestra
gallery_excerpt = { $has_earlier ->
    [yes] …{ " " }
   *[no] { "" }
}{ $words }{ $has_later ->
    [yes] { " " }…
   *[no] { "" }
}
