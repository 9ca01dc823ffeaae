## The sections of a signal or an image

section_where = Where does it look?
section_where_hint = The same map, gathered in other ways
section_replaced = What if a region were not there?
section_other_maps = What do other methods show?
section_other_maps_hint = Their maps, side by side

## Named regions. Each is as it would stand within a sentence.

region_wave = { $wave ->
    [p] P wave in lead { $lead }
    [pr] PR segment in lead { $lead }
    [qrs] QRS in lead { $lead }
    [st] ST segment in lead { $lead }
    [t] T wave in lead { $lead }
   *[between] lead { $lead } outside the named waves
}
# It heads a narrow column.
region_wave_short = { $wave ->
    [p] P
    [pr] PR
    [qrs] QRS
    [st] ST
    [t] T
   *[between] Rest
}
region_period = { $is_lead ->
    [yes] lead { $channel }
   *[no] channel { $channel }
}, { $period }
region_period_short = { $from } to { $to }{ $unit ->
    [samples] { "" }
   *[other] { "\u00A0" }{ trace_unit }
}
# Never a bare "left" or "right", which a clinician reads as the patient's.
region_of_picture = { $place ->
    [upperLeft] top left
    [upper] top middle
    [upperRight] top right
    [left] middle left
    [right] middle right
    [lowerLeft] bottom left
    [lower] bottom middle
    [lowerRight] bottom right
   *[centre] centre
} of the picture
region_in_channel = { $place }, in channel { $channel }
region_column = Region
region_channel = { $is_lead ->
    [yes] Lead
   *[no] Channel
}
region_beats = The waves were found automatically, in { $count } beats, and each is summed over them.
region_no_p = No P wave was found.
region_no_beats = No waves could be named in this tracing.
region_sides = Left and right are the picture's, as you look at it. They are not the patient's.

## The bars and the map

regions_chart = Regions
regions_sentence = Compared with { $baseline }, one region counts most: { $region }. It { $raises ->
    [yes] raises
   *[no] lowers
} the { noun } by { $effect }.
regions_none = No region stands out: the model reads this much as it reads { $baseline }.
regions_smaller = { $count } smaller { $count ->
    [one] region
   *[other] regions
}
regions_unaccounted = not accounted for
regions_rough = This is a first estimate, and the bars may still move.
map_chart = Map
map_title = What moves the { $predicted }
map_summary = Largest: { $largest }.
map_as_seen = This is the tracing as the model saw it. Shading shows what moved the model, not what is abnormal.
map_slight = Here no region moves the result by as much as 1 point.
map_no_lesion = The map shows what moved the model. It does not outline a lesion.
map_method_from = integrated gradients from { $baseline }
map_small_print = Estimates by integrated gradients, in { $steps } steps from { $baseline }.
map_error = Their sum is right to within { $gap }.
map_own_error = The map's own error is estimated at { $error } of its size.
map_unit = { $in_points ->
    [yes] Each figure is in percentage points of { noun }.
   *[no] Each figure is added to the { noun }.
}

## The same map, gathered

beat_question = Where in the beat?
beat_chart = Median beat
beat_guide = The median of the beats with the commonest shape ({ $count } of { $all }), shaded by their average map.
waves_question = Which parts of the tracing?
waves_chart = Every region
windows_question = When in the recording?
windows_chart = Part by part
windows_method = a prediction for each part
windows_from = From { $start } s
windows_column = Part
windows_shown = The part that is shown
windows_axis = Start of the part, in { $in_minutes ->
    [yes] minutes
   *[no] seconds
}
windows_summary = Over { $count } { $count ->
    [one] part
   *[other] parts
}, the result is { $range }.
windows_withheld = { $count } more { $count ->
    [one] fails the input check, and has
   *[other] fail the input check, and have
} no result.
further_question = What do the other values add?
further_chart = Other values
further_start = With average values
further_guide = The recording stays as it is. The bars start from the reference cases' average for each other value.
further_needs = This needs reference cases, to give each value's average.
further_small_print = The bars are estimates by integrated gradients.
further_method = integrated gradients from average values

## A region replaced

replaced_method = one region replaced at a time
replaced_nothing = As recorded
replaced_all = All { $count } together
replaced_column = Replaced
replaced_guide = The model is asked again, with one region at a time { $is_picture ->
    [yes] replaced by the same part of { $baseline }
   *[no] replaced by a straight line
}.
replaced_caution = No real patient's recording looks like that. A small change may only mean that other regions tell the model the same.

## Other methods

other_maps_guide = Each method asks its own question of the model, so their maps differ. Each map is shaded on its own scale. The quickest come first.
other_map_name = { $method ->
    [gradient] gradient
    [gradientTimesInput] gradient × input
    [smoothGrad] SmoothGrad
    [deepLift] DeepLIFT
    [deepShap] DeepSHAP
    [lrp] LRP
    [contrastiveLrp] contrastive LRP
    [deconvolution] deconvolution
    [guidedBackprop] guided backpropagation
    [cam] CAM
    [gradCam] Grad-CAM
    [gradCamPlusPlus] Grad-CAM++
    [eigenCam] Eigen-CAM
    [occlusion] occlusion
    [lime] LIME
    [shapley] Shapley values
    [iGos] I-GOS
   *[integratedGradients] integrated gradients
}
other_map_about = { $method ->
    [gradient] Where a tiny change would move the result most.
    [gradientTimesInput] Each value, weighed by what a tiny change in it would do.
    [smoothGrad] Where a tiny change would matter, averaged over noisy copies.
    [deepLift] Each value's part in the step from the baseline, in one pass.
    [deepShap] Each value's part in the step from the reference cases.
    [lrp] The score, handed back layer by layer to the input.
    [contrastiveLrp] What speaks for this class and not for the others.
    [deconvolution] Patterns that excite the network. It may only trace edges.
    [guidedBackprop] Fine detail that excites the network. It may only trace edges.
    [cam] A coarse map of the evidence for and against, from the last layer.
    [gradCam] A coarse map of the evidence for this result.
    [gradCamPlusPlus] A coarse map that favours evidence found in several places.
    [eigenCam] A coarse map of the network's main pattern, whatever the result.
    [occlusion] What changes when each part is taken out alone.
    [lime] Each part's weight in a simple imitation of the model.
    [shapley] Each part's fair share, over many orders of taking them out.
    [iGos] The smallest area whose removal lowers the result.
   *[integratedGradients] Each value's part in the step from the baseline.
}
other_map_obstacle = { $lack ->
    [featureMap] This network has no convolution.
    [pooledHead] This network does not end by averaging its last layer.
    [otherClass] This network has only one output.
    [references] Reference cases are needed.
    [difference] This case has the baseline's own score.
   *[other] It does not apply to this network.
}
other_map_blank = This method highlights nothing here.
other_map_share = { $region }: { $share } of the map
other_map_column = Share of the map
other_map_highlighted = Highlighted
other_map_slope = A higher value { $raises ->
    [yes] raises
   *[no] lowers
} the { noun }
other_map_no_channel = This method cannot tell one channel from another, so all have the same shading.
other_map_error = It is an estimate, with an error of about { $error } of the map's size.

## How firm is the map?

map_firmness_deletion = { $passed ->
    [yes] The highlighted parts are what moves the model
   *[no] The highlighted parts do no better than random ones
}
map_firmness_deletion_detail = Taking them out first moves the model further than in { $beaten } of { $orders } tries with parts chosen at random.
map_firmness_chart = Taking parts out
map_firmness_highlighted = Highlighted parts first
map_firmness_random = Random parts
map_firmness_band = { $name }, with the range of 95% of the tries
map_firmness_removed = Share taken out
map_firmness_score = The model's raw score
map_firmness_noise = { $passed ->
    [yes] The map survives a little noise
   *[no] A little noise changes the map
}
map_firmness_noise_detail = With random noise added, its match with the first map is { $likeness }.
map_firmness_baseline = { $passed ->
    [yes] The map holds from another starting point
   *[no] The map depends on its starting point
}
map_firmness_baseline_detail = Starting from { $other } in place of { $own }, the match is { $likeness }.
map_firmness_weights = { $passed ->
    [yes] The map depends on what the model learned
   *[no] An untrained model gives a similar map
}
map_firmness_weights_detail = With all of the model's weights made random, the match is { $likeness }. Here it should be low.
map_firmness_methods = { $passed ->
    [yes] Other methods agree
   *[no] Other methods do not all agree
}
map_firmness_methods_detail = The match is { $matches }.
map_firmness_method_match = { $likeness } for { $method }
map_firmness_guide = A match is the correlation of two maps over { $count } parts: 1 is the same pattern, and 0 is none. As a rule of thumb, { $alike } or more counts as alike. A firm map does not show that the result is right.

## An expert's marks

marks_question = Does it look where an expert does?
marks_needed = Add an expert's marks to compare the map with: annotations for a signal, or a mask for an image.
marks_elsewhere = None of the marks is in the part that the model saw.
marks_everywhere = The marks cover all that the model saw, so there is nothing to compare.
marks_verdict = { $passed ->
    [yes] The map favours the marks
   *[no] The map does not clearly favour the marks
}
marks_detail = { $inside } of the map is inside them, where chance would give { $chance }. Its strongest part, taken as large as the marks, covers { $covered } of them.
marks_chart = The expert's marks
marks_inside = Map inside the marks
marks_chance = By chance
marks_covered = Marks covered
marks_caution = A model may be right for a reason that nobody marked, and wrong while it looks at the right place.

## Several models

spread_question = Do other models look at the same places?
spread_needed = Add other models for the same outcome, to see how far their maps differ.
spread_this_model = This model
spread_chart = Regions, model by model
spread_unlike = Left out, since their regions are not this model's: { $names }.
spread_verdict = { $passed ->
    [yes] The models rely on the same regions
   *[no] The models rely on different regions
}
spread_detail = The lowest correlation with this model's regions is { $least }, where 1 is the same pattern. Their results: { $range }.
spread_caution = Each model starts from its own result for the baseline.

## The reference cases' average maps

class_maps_guide = The average map of a sample of the reference cases. It shows what the model relies on, not what causes the outcome.
class_maps_all = All cases
class_maps_class = { $has ->
    [yes] With the outcome
   *[no] Without the outcome
}
class_maps_title = { $class } ({ $patients })
class_maps_withheld = There are too few to show their average.
class_maps_picture = The average picture, under the average map, which has its own scale. { region_sides }
class_maps_error = The largest standard error of a region is { $error }.
class_maps_omitted = Left out, since no waves could be named: { $patients }.
