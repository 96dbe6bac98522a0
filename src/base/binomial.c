#include "base/binomial.h"

#include <math.h>

/* Past this mean a binomial is drawn as a normal. */
#define EXACT_MEAN 1000

guint64
cs_random_binomial (CsRandom *random, guint64 trials, double chance)
{
  double mean = (double) trials * chance;
  guint64 successes = 0;

  if (chance > 0.5)
    return trials - cs_random_binomial (random, trials, 1 - chance);
  if (mean > EXACT_MEAN) {
    double radius = sqrt (-2 * log1p (-cs_random_uniform (random)));
    double normal = radius * cos (2 * G_PI * cs_random_uniform (random));

    return (guint64) llround (mean + normal * sqrt (mean * (1 - chance)));
  }
  /* The gaps between successes are geometric. */
  for (double used = 0; chance > 0; successes++) {
    used += floor (log1p (-cs_random_uniform (random)) / log1p (-chance)) + 1;
    if (used > (double) trials)
      break;
  }
  return successes;
}
