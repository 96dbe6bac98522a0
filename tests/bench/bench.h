/* What the benchmarks share. Each prints rows that set our time beside a peer's from the same run.
 */
#pragma once

#include "data/dataset.h"
#include "model/network.h"

/* Parses --quick (smaller inputs) and --only TEXT (rows whose name holds it). */
void bench_init (int *argc, char ***argv);
gboolean bench_quick (void);
gboolean bench_wants (const char *name);

double bench_now (void);
/* The least of several timings of `func`, in seconds. A slow one is timed once. */
double bench_time (void (*func) (gpointer data), gpointer data);

/* It owns its output. */
typedef struct {
  double seconds; /* NAN if it did not run to a good end */
  double peak_mib;
  char *output;
} BenchProcess;

void bench_process_clear (BenchProcess *process);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BenchProcess, bench_process_clear)

/* Runs cliquescope-cli with the NULL-terminated arguments; a quick run is the best of several. */
BenchProcess bench_cli (const char *argument, ...) G_GNUC_NULL_TERMINATED;
/* Runs the command in $CLIQUESCOPE_PEER_<name>, such as RSCRIPT, with these arguments after it.
 * Says so when the variable is not set. */
BenchProcess bench_peer (const char *name, const char *argument, ...) G_GNUC_NULL_TERMINATED;
/* The number after the first `key` in its output, skipping quotes, colons and spaces; or NAN. */
double bench_number (const BenchProcess *process, const char *key);

/* NAME.bif from $CLIQUESCOPE_NETWORKS or the corpus. Says so and returns NULL when it is absent. */
CsNetwork *bench_network (const char *name);
/* A file of the corpus, or NULL likewise. Caller frees. */
char *bench_corpus (const char *relative);
/* Writes a CSV file that is removed when the program ends. Caller frees the path. */
char *bench_write (CsDataset *dataset, const char *name);

/* One row: the peer's seconds (NAN if absent) over ours, and the least ratio aimed for, or 0. */
void bench_ratio (const char *name, double ours, const char *peer, double theirs, double target);
/* One row of anything else. */
void bench_report (const char *name, const char *format, ...) G_GNUC_PRINTF (2, 3);
