# Usage: Rscript boosters.R train|margin|predict|contributions xgboost|lightgbm MODEL TABLE
# An answer replaces TABLE.
arguments <- commandArgs(trailingOnly = TRUE)
action <- arguments[1]
is_xgboost <- arguments[2] == "xgboost"
path <- arguments[3]
table <- read.csv(arguments[4], colClasses = "numeric", check.names = FALSE)
x <- as.matrix(table[names(table) != "outcome"])

if (action == "train" && is_xgboost) {
  settings <- list(objective = "binary:logistic", max_depth = 3, nthread = 1)
  invisible(xgboost::xgb.save(xgboost::xgb.train(settings, xgboost::xgb.DMatrix(x, label = table$outcome), 8), path))
} else if (action == "train") {
  settings <- list(objective = "binary", num_leaves = 8, num_threads = 1, verbose = -1)
  invisible(lightgbm::lgb.save(lightgbm::lgb.train(settings, lightgbm::lgb.Dataset(x, label = table$outcome), 8), path))
} else {
  answer <- if (is_xgboost) {
    predict(xgboost::xgb.load(path), x, outputmargin = action == "margin", predcontrib = action == "contributions")
  } else {
    predict(lightgbm::lgb.load(path), x, type = c(margin = "raw", predict = "response", contributions = "contrib")[[action]])
  }
  write.csv(format(as.data.frame(answer), digits = 17), arguments[4], row.names = FALSE, quote = FALSE)
}
