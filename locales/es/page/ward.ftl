ward_title = Lista de pacientes
ward_count = { $count } pacientes en total
ward_mixed = Cada cifra corresponde a la clase más probable de ese paciente.
ward_withheld = { $count ->
    [0] No hay resultados retenidos.
    [one] 1 resultado está retenido o es solo un rango.
   *[other] { $count } resultados están retenidos o son solo un rango.
}
ward_only_withheld = Ver quiénes
ward_everyone = Ver todos
ward_sort = Ordenar por
ward_sort_name = Nombre
ward_sort_file = Archivo
ward_no_figure = Retenido
ward_edited = editado
ward_notices = { $count ->
    [one] Hay un aviso sobre los valores de este paciente.
   *[other] Hay { $count } avisos sobre los valores de este paciente.
}
ward_estimated = (estimado)
ward_finding_reason = Buscando el motivo principal…
ward_working = Calculando la lista…
ward_cancel = Pausar
ward_cancelled = La lista está en pausa.
ward_retry = Reanudar
ward_earlier = Página anterior
ward_later = Página siguiente
ward_page = Página { $field } de { $pages }
ward_page_number = Página de la lista
ward_shown = La lista muestra del { $first } al { $last } de { $count }.
ward_latest_only = { $count ->
    [one] Solo las últimas visitas: se omite 1 fila anterior.
   *[other] Solo las últimas visitas: se omiten { $count } filas anteriores.
}
ward_with_earlier = También se muestran las visitas anteriores.
ward_show_all_visits = Ver todas
ward_show_latest = Solo últimas
ward_repeated = Otra fila tiene el mismo identificador.
ward_open_latest = Abrir la última
