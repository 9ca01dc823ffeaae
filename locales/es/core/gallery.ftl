gallery_example = Ejemplo
gallery_shows = Qué muestra
