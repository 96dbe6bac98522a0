/* One step of a search, as data. A figure that does not apply is NAN. */
#pragma once

#include "graph/graph.h"

typedef enum {
  CS_PASS_ADD,
  CS_PASS_PRUNE,
  CS_PASS_BRIDGE,
  CS_PASS_REVERSE,
  CS_PASS_ORIENT,  /* links become arcs */
  CS_PASS_REORDER, /* a jump to another graph: a new ordering, a restart, a draw of a chain */
  CS_PASS_REFIT,   /* new parameters, and perhaps new edges with them */
} CsPassKind;

typedef enum {
  CS_VERDICT_ADOPTED,
  CS_VERDICT_OUTRANKED, /* good enough, but another move was better */
  CS_VERDICT_WEAK,      /* it missed its hurdle, or did not raise the score */
  CS_VERDICT_THIN,      /* too few cases for its table */
  CS_VERDICT_TOO_LARGE, /* it would make a clique past the limit */
  CS_VERDICT_CHORDLESS, /* it would leave a cycle without a chord */
  CS_VERDICT_FORBIDDEN, /* prior knowledge rules it out */
} CsVerdict;

/* To apply a move, take out `removed` and then put in `added`. It owns both lists. */
typedef struct {
  int n_added;
  CsEdge *added;
  int n_fill; /* how many of `added`, at its end, only keep the graph chordal */
  int n_removed;
  CsEdge *removed;
  double decrement; /* of the entropy, in nats; negative for a removal */
  double gain;      /* of the score, for learners that have one */
  double statistic;
  double df;
  double log_p;
  double log_hurdle;
  CsVerdict verdict;
} CsMove;

/* It owns everything that it points to. */
typedef struct {
  CsPassKind kind;
  int level; /* links looked ahead, size of the conditioning set, or round */
  CsMove move;
  CsNodes region; /* the variables whose table decides the move */
  CsNodes path;   /* of a bridge: the path that blocked its group, in path order */
  double entropy; /* after the pass */
  double fit;     /* the score after the pass is fit - penalty, and higher is better */
  double penalty;
  guint64 n_scored; /* moves scored since the pass before */
  int n_rivals;
  CsMove *rivals; /* best first */
  char *note;     /* nullable: a translated sentence that only the learner can give */
} CsPass;

/* No edges, every figure NAN, and adopted. */
CsMove cs_move_init (void);
void cs_move_add (CsMove *move, CsEdge edge);
void cs_move_remove (CsMove *move, CsEdge edge);
/* The move that turns `from` into `to`. */
CsMove cs_move_between (const CsGraph *from, const CsGraph *to);
void cs_move_apply (const CsMove *move, CsGraph *graph);
/* The ends of its edges, fill-in apart. Caller clears. */
CsNodes cs_move_ends (const CsMove *move);
void cs_move_clear (CsMove *move);

/* Takes the contents of `move`. Every figure starts as NAN. */
CsPass *cs_pass_new (CsPassKind kind, int level, CsMove move);
/* Takes the contents of `rival`. */
void cs_pass_add_rival (CsPass *pass, CsMove rival);
void cs_pass_free (CsPass *pass);

static inline gboolean
cs_pass_accepted (const CsPass *pass)
{
  return pass->move.verdict == CS_VERDICT_ADOPTED;
}

/* The untranslated words of files and JSON, indexed by the enums and NULL-terminated. */
extern const char *const cs_pass_kind_words[];
extern const char *const cs_verdict_words[];

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsMove, cs_move_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPass, cs_pass_free)
