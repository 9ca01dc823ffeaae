# Usage: Rscript booster_fixtures.R FOLDER
# The files of tests/fixtures/boosters that only R can make, with R's own predictions.
library(xgboost)
folder <- commandArgs(trailingOnly = TRUE)[1]
set.seed(1)
n <- 400
patients <- data.frame(
  age = round(runif(n, 30, 90)),
  sex = factor(sample(c("F", "M"), n, TRUE)),
  stage = factor(sample(c("I", "II", "III", "IV"), n, TRUE))
)
risk <- with(patients, plogis(-4 + 0.04 * age + 0.9 * (sex == "M") + c(0, 1.5, 0.4, 2.2)[stage]))
died <- rbinom(n, 1, risk)
asked <- expand.grid(age = 70, sex = levels(patients$sex), stage = levels(patients$stage))

factors <- xgboost(patients, factor(died), nrounds = 6, max_depth = 3, nthreads = 1)
invisible(xgb.save(factors, file.path(folder, "r-factors.json")))

part <- function(rows) xgb.DMatrix(data.matrix(patients[rows, ]), label = died[rows])
settings <- list(objective = "binary:logistic", max_depth = 2, eta = 0.9, nthread = 1)
stopped <- xgb.train(settings, part(1:300), 30, evals = list(test = part(301:n)), early_stopping_rounds = 3, verbose = 0)
invisible(xgb.save(stopped, file.path(folder, "r-stopped.json")))

codes <- data.matrix(asked)
answers <- data.frame(
  codes,
  factors = predict(factors, asked),
  best = predict(stopped, codes),
  all = predict(stopped, codes, iterationrange = "all")
)
write.csv(answers, file.path(folder, "r-answers.csv"), row.names = FALSE, quote = FALSE)
