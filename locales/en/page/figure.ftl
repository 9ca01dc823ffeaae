## Saving a figure

figure_options = Figure options
figure_width = Width
figure_one_column = One column, { $width } mm
figure_one_and_a_half = 1½ columns, { $width } mm
figure_two_columns = Two columns, { $width } mm
figure_other_width = Other
figure_millimetres = Millimetres
figure_font_size = Text size
figure_points = { $points } pt
figure_title = Title
figure_title_default = Default
figure_title_own = My own
figure_title_none = None
figure_own_title = Your wording
figure_resolution = PNG resolution
figure_dpi = { $dots } dpi
figure_draw_caption = Caption under the figure
figure_copy_caption = Copy the caption
figure_copied = { $isCopied ->
    [yes] Copied.
   *[no] Select the caption above to copy it.
}
figure_size = { $width } × { $height } mm. As a PNG, { $pixels } pixels wide.
figure_preview = Preview. { $summary }
figure_download_svg = Download SVG
figure_download_png = Download PNG
figure_close = Close
figure_remembered = These choices hold for every figure while the page is open.
figure_no_png = This browser could not make so large a PNG. Choose a lower resolution, or save it as SVG.
