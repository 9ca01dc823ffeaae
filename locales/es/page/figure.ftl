figure_options = Opciones de la figura
figure_width = Ancho
figure_one_column = Una columna, { $width } mm
figure_one_and_a_half = 1½ columnas, { $width } mm
figure_two_columns = Dos columnas, { $width } mm
figure_other_width = Otro
figure_millimetres = Milímetros
figure_font_size = Tamaño del texto
figure_points = { $points } pt
figure_title = Título
figure_title_default = Predeterminado
figure_title_own = Personalizado
figure_title_none = Ninguno
figure_own_title = Su texto
figure_resolution = Resolución del PNG
figure_dpi = { $dots } ppp
figure_draw_caption = Pie bajo la figura
figure_copy_caption = Copiar el pie de figura
figure_copied = { $isCopied ->
    [yes] Copiado.
   *[no] Seleccione arriba el pie de figura para copiarlo.
}
figure_size = { $width } × { $height } mm. En PNG, { $pixels } píxeles de ancho.
figure_preview = Vista previa. { $summary }
figure_download_svg = Descargar SVG
figure_download_png = Descargar PNG
figure_close = Cerrar
figure_remembered = Estas opciones valen para todas las figuras mientras la página esté abierta.
figure_no_png = Este navegador no pudo crear un PNG tan grande. Elija una resolución menor o guarde la figura como SVG.
