## Choosing two dates of a patient's record

dates_compared = Dates to compare
dates_from = From
dates_to = To
dates_withheld = { $date } (no result)
