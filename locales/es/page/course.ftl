dates_compared = Fechas que se comparan
dates_from = Desde
dates_to = Hasta
dates_withheld = { $date } (sin resultado)
