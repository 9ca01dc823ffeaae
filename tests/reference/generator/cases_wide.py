"""Models with too many features for Bedside to enumerate, so that it estimates. The oracle enumerates all the same."""

import pandas as pd
from cases_sklearn import boosting, forest, saved, saved_boosting
from corpus import case
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


@case("wide-network", "a network of 14 features, for sampling")
def network(draw):
    x, diagnosis = draw.breast_cancer(14)
    fitted = make_pipeline(StandardScaler(), MLPClassifier((6,), max_iter=300, random_state=draw.seed))
    return saved(draw, fitted.fit(x, diagnosis), compress=3, estimated=True)


@case("wide-components-forest", "a forest on the principal components of 14 features, for sampling")
def components_forest(draw):
    x, diagnosis = draw.breast_cancer(14)
    fitted = make_pipeline(StandardScaler(), PCA(4), forest(draw, n_estimators=4))
    return saved(draw, fitted.fit(x, diagnosis), compress=3, estimated=True)


@case("wide-boosting", "boosted trees that read over 12 of 15 features, for rescaled values")
def boosted(draw):
    x, diagnosis = draw.breast_cancer(15)
    fitted = boosting(draw).set_params(n_estimators=20, max_depth=3, max_features=2).fit(x, diagnosis)
    assert (fitted.feature_importances_ > 0).sum() > 12
    return saved_boosting(draw, fitted, compress=3, estimated=True)


@case("wide-softmax", "a linear model of 14 features and three classes, for rescaled values")
def softmax(draw):
    x, _ = draw.breast_cancer(14)
    grade = pd.qcut(x.rank().sum(axis=1), 3, labels=False)
    fitted = make_pipeline(StandardScaler(), LogisticRegression(C=0.05))
    return saved(draw, fitted.fit(x, grade), compress=3, raw=True, estimated=True)
