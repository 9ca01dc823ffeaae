# Translated by a model. No person has reviewed it.
translated_by_model = Traducido por un modelo de inteligencia artificial. Ninguna persona ha revisado la traducción.

output_the_outcome = desenlace
output_the_event = evento
output_class = clase { $label }
output_target = variable { $number }
output_quantile = cuantil { $level }
output_only = { $quantity ->
    [probability] probabilidad
    [hazard_ratio] hazard ratio
    [count] recuento
    [time] tiempo
    [log_time] logaritmo del tiempo
    [class] clase
    [score] puntuación
   *[value] valor
}

unit_rate = { $unit ->
    [beats] lat/min
    [breaths] resp/min
    [cigarettes] cigarrillos/día
    [drinks] bebidas/semana
   *[millilitres] mL/día
}

error_unsupported = Bedside no puede usar este contenido tal como está. El motivo, en inglés: { $detail }
error_in_file = En { $file }: { $reason }
unknown_file = Este archivo no es un modelo.
unknown_lfs_pointer = Esto es un puntero de Git LFS a un modelo, no el modelo. Descargue el archivo en sí o ejecute git lfs pull.
unknown_archive = Este archivo zip no es un modelo que Bedside pueda leer.
unknown_json = Este archivo JSON no es un modelo que Bedside pueda leer.
unknown_what_opens = Elija un modelo de { $libraries }, guardado con { $tools }. También se abre una ecuación en un archivo de texto.
unknown_write_equation = Escríbalos como una ecuación, por ejemplo risk = plogis(-4.1 + 0.03*edad), y ábrala en Bedside.
unknown_matlab = Este archivo es de MATLAB. Exporte una red profunda con exportONNXNetwork(net, "model.onnx"). Si es una regresión, obtenga sus coeficientes con format long y model.Coefficients. { unknown_write_equation }
unknown_stata = Este archivo es un conjunto de datos de Stata, no un modelo. Guarde los pacientes con export delimited. Si tiene una regresión, obtenga sus coeficientes con matrix list e(b), format(%18.0g). { unknown_write_equation }
unknown_sas = Este archivo es de SAS. Guarde los pacientes con PROC EXPORT y DBMS=CSV. Si tiene una regresión, obtenga sus coeficientes de ODS OUTPUT ParameterEstimates, con FORMAT Estimate BEST16. { unknown_write_equation }
