prototypes_title = Representative patients
prototypes_picked = Patients who between them show the main reasons
prototypes_typical = Patients who between them resemble the cohort
prototypes_patient = Patient
prototypes_sketch = In brief
prototypes_shown = Share of importance covered so far
prototypes_weight = Weight
prototypes_method = By { $method }, among { $sample }.
