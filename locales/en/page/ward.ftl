## The list of a record file's patients

ward_title = Ward list
ward_count = { $count } patients in all
ward_mixed = Each figure is for that patient's likeliest class.
ward_withheld = { $count ->
    [0] No result is withheld.
    [one] 1 result is withheld or is only a range.
   *[other] { $count } results are withheld or are only a range.
}
ward_only_withheld = See who
ward_everyone = See everyone
# Three buttons follow it. The first is named for what is predicted, such as "Risk".
ward_sort = Sort by
ward_sort_name = Name
ward_sort_file = File order
# In place of a patient's figure.
ward_no_figure = Withheld
# After the patient's name, when a value was typed over the record's.
ward_edited = edited
ward_notices = { $count ->
    [one] There is a note on this patient's values.
   *[other] There are { $count } notes on this patient's values.
}
# After the top reason.
ward_estimated = (estimated)
ward_finding_reason = Finding the top reason…
ward_working = Working out the list…
ward_cancel = Pause
ward_cancelled = The list is paused.
ward_retry = Resume
ward_earlier = Earlier page
ward_later = Later page
# $field is a box that holds the page's number.
ward_page = Page { $field } of { $pages }
ward_page_number = Page of the list
# It is read out, and not shown.
ward_shown = The list shows { $first } to { $last } of { $count }.

## A table with a row for each visit

ward_latest_only = { $count ->
    [one] Latest visits only: 1 earlier row is left out.
   *[other] Latest visits only: { $count } earlier rows are left out.
}
ward_with_earlier = Earlier visits are listed too.
ward_show_all_visits = Show all
ward_show_latest = Latest only
ward_repeated = Another row has the same identifier.
ward_open_latest = Open the latest
