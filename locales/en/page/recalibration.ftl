recalibration_fact = Recalibration
