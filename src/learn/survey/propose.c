#include "learn/survey/propose.h"

#include "learn/directed/climb.h"
#include "learn/directed/options.h"
#include "learn/directed/order-search.h"

#include <glib/gi18n.h>

#define PATIENCE 3

const CsOption cs_option_group_depth = CS_OPTION_PARENTS_AT_ONCE ("2");

void
cs_propose_dag (const CsScorer *scorer, const CsProposal *options, CsGraph *dag, CsJob *job)
{
  const GPtrArray *groups = options->knowledge->subdomains;
  int depth = groups->len > 0 ? MAX (MIN (options->depth, options->max_parents), 1) : 1;

  cs_climb (scorer, options->knowledge,
            &(CsClimbOptions){ .max_parents = options->max_parents, .depth = depth }, dag, job);
  cs_order_search (scorer, options->knowledge,
                   &(CsOrderOptions){ .max_parents = options->max_parents,
                                      .patience = PATIENCE,
                                      .seed = options->seed,
                                      .groups = groups },
                   dag, job);
}
