reshape_too_few = Un grupo necesita dos categorías. Marque otra columna o ponga nombre a la categoría sin columna.
reshape_unnamed = Ponga nombre al grupo, ya que sus columnas no comparten ninguno.
reshape_name_taken = Ya hay otra variable llamada { $name }. Ponga otro nombre al grupo.
reshape_category_taken = Ya hay una categoría llamada { $category }.
reshape_category_unnamed = Una categoría con columna necesita un nombre.
