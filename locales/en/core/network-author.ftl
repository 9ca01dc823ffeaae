## What is proposed for a network's card

propose_kind = The model's input has the shape { $shape }.
propose_channels = The first recording has as many channels as the model takes, in this order.
propose_usual_leads = A model that takes { $count } channels usually takes these leads, in this order. Check it against your training code.
propose_ask_channel = Which channel does the model take?
propose_hz = The first recording is at { $hz } Hz, and suits the model at that rate.
propose_ask_hz = At what rate was the model trained?
propose_ask_resampling = The first recording is at { $hz } Hz. How did your code change the rate?
propose_unit = The first recording is in { $unit }. Change it if your code converted the unit.
propose_ask_unit = In what unit was the model trained?
propose_ask_resize = How did your code bring an image to the model's size?
propose_ask_scaling = How did your code scale the values?
propose_scaling_choice =
    { $how ->
        [zScore] Each channel to a mean of 0 and a deviation of 1
        [minMax] Each channel from 0 to 1
        [imagenet] With ImageNet's means and deviations
        [unit] From 0 to 1
        [symmetric] From −1 to 1
        [bytes] From 0 to 255
       *[none] It did not
    }
propose_ask_link =
    { $count ->
        [one] What does the model's score mean?
       *[other] What do the model's { $count } scores mean?
    }
propose_link_choice =
    { $link ->
        [softmax] One class among several (softmax)
        [sigmoid] The log-odds of a finding (sigmoid)
       *[none] A quantity, as it is
    }
propose_verified =
    { $count ->
        [one] With this, Bedside gives your own prediction for the case that it tried.
       *[other] With this, Bedside gives your own predictions for the { $count } cases that it tried.
    }
propose_change = To give your own predictions, change input.{ $key } to { $value }.
propose_remove = To give your own predictions, take input.{ $key } out of the card.
propose_no_match = None of the usual preparations gives your own predictions ({ $count } tried). Copy each step from your training code.
propose_none_tried = No preparation could be tried against your own predictions. Either the first cases do not pass the input check, or they would take too long to score. Copy each step from your training code.
propose_no_predictions = The preparation is not verified. Add a column called “prediction” to the reference cases' table, with what your own code gives, and Bedside will look for the steps that reproduce it.

## Input that is unlike the reference cases

unfamiliar =
    { $is_image ->
        [yes] This image is unlike the { $count } reference cases, so the model may be wrong about it.
       *[no] This recording is unlike the { $count } reference cases, so the model may be wrong about it.
    }
unfamiliar_brightness =
    { $is_higher ->
        [yes] It is much brighter.
       *[no] It is much darker.
    }
unfamiliar_contrast =
    { $is_higher ->
        [yes] It has much more contrast.
       *[no] It has much less contrast.
    }
unfamiliar_offset = Its baseline is far from theirs.
unfamiliar_amplitude =
    { $is_higher ->
        [yes] Its waves are much larger: check its unit and gain.
       *[no] Its waves are much smaller: check its unit and gain.
    }
unfamiliar_roughness =
    { $is_higher ->
        [yes] It is much noisier.
       *[no] It is much smoother.
    }
unfamiliar_pattern =
    { $is_image ->
        [yes] It is light and dark in other places: it may be inverted, turned, or of something else.
       *[no] Its channels go together differently: some may be swapped or inverted.
    }
unfamiliar_show = Show the result anyway
unfamiliar_label = It has a few averages over the { $count } reference cases, to warn of input that is unlike them.
