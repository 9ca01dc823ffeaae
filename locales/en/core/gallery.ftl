gallery_example = Example
gallery_shows = What it shows
