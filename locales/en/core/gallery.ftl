gallery_example = Example
gallery_shows = What it shows
gallery_excerpt = { $has_earlier ->
    [yes] …{ " " }
   *[no] { "" }
}{ $words }{ $has_later ->
    [yes] { " " }…
   *[no] { "" }
}
