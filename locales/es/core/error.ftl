error_empty = El archivo está vacío. Vuelva a elegirlo o guarde una copia nueva.
error_truncated = El archivo está incompleto: se cortó (quedó truncado) al guardarlo o copiarlo. Consiga una copia completa.
error_damaged = El archivo del modelo está dañado: { $cause }. Vuelva a guardarlo desde la biblioteca con la que se entrenó.
