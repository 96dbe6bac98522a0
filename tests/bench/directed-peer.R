# Usage: Rscript directed-peer.R METHOD DATA.csv
# Runs one of bnlearn's learners at its defaults. Prints its processor time, and then its arcs by
# column number, with a link as two arcs. bnlearn refuses constant columns, so they are left out.
library(bnlearn)
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[2], colClasses = "factor", na.strings = "")
data <- table[sapply(table, nlevels) > 1]
learn <- switch(arguments[1],
  bootstrap = function(data) boot.strength(data, R = 200, algorithm = "hc"),
  match.fun(arguments[1])
)
time <- system.time(result <- learn(data))
cat("seconds", time[["user.self"]] + time[["sys.self"]], "\n")
if (inherits(result, "bn")) {
  cat(sprintf("arc %d %d\n", match(arcs(result)[, 1], names(table)), match(arcs(result)[, 2], names(table))), sep = "")
}
