prototypes_title = Pacientes representativos
prototypes_picked = Pacientes que, en conjunto, muestran los motivos principales
prototypes_typical = Pacientes que, en conjunto, se parecen a la cohorte
prototypes_patient = Paciente
prototypes_sketch = En resumen
prototypes_shown = Importancia acumulada cubierta
prototypes_weight = Peso
prototypes_method = Por { $method }, entre { $sample }.
