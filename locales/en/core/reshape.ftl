## Why an edit to a card's groups is refused

reshape_too_few = A group needs two categories. Tick another column, or name the category that has no column.
reshape_unnamed = Give the group a name, since its columns share none.
reshape_name_taken = Another input is already called { $name }. Give the group a different name.
reshape_category_taken = There is already a category called { $category }.
reshape_category_unnamed = A category that has a column needs a name.
