synergy_title = ¿Hay valores que actúan juntos?
synergy_none = En este paciente, cada valor actúa por separado.
synergy_guide = Lo que dos valores hacen juntos, más allá de lo que hace cada uno. Las barras de arriba ya lo incluyen.
synergy_table = Pares
synergy_first = Un valor
synergy_second = El otro
synergy_together = Efecto conjunto adicional
