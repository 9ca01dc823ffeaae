"""scikit-learn's estimators."""

import joblib
from draw import Trained, recipe
from sklearn.ensemble import RandomForestClassifier


@recipe("sklearn-forest", needs=["sklearn"])
def forest(draw):
    table = draw.table()
    model = RandomForestClassifier(3, random_state=draw.seed, **draw.options(max_depth=[2, 4]))
    joblib.dump(model.fit(table, draw.classes(table)), draw.folder / "model.joblib")
    return Trained("model.joblib", repr(model), ("sklearn",), table, lambda x: model.predict_proba(x)[:, 1], True)
