#include "model/plant.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_CELLS (1 << 20)

/* Reads numbers with slashes between them. Returns how many, or -1. */
static int
parse_numbers (const char *text, double *numbers)
{
  g_auto (GStrv) parts = g_strsplit (text, "/", -1);
  int n = 0;

  for (; parts[n]; n++) {
    char *end;

    if (n == CS_MAX_PLANT_SIZE)
      return -1;
    numbers[n] = g_ascii_strtod (g_strstrip (parts[n]), &end);
    if (end == parts[n] || *end || !(numbers[n] >= 0 && numbers[n] <= CS_MAX_VARIABLES))
      return -1;
  }
  return n;
}

static gboolean
parse_setting (char *setting, CsPlant *plant)
{
  char *equals = strchr (setting, '=');
  double numbers[CS_MAX_PLANT_SIZE];

  if (!equals) {
    plant->inner = g_str_equal (setting, "partial") ? 2 : 0;
    return plant->inner || g_str_equal (setting, "full");
  }

  g_autofree char *key = g_strchomp (g_strndup (setting, equals - setting));
  int n = parse_numbers (equals + 1, numbers);
  gboolean positive = TRUE;
  gboolean whole = TRUE;
  for (int i = 0; i < n; i++) {
    positive &= numbers[i] > 0;
    whole &= numbers[i] == floor (numbers[i]);
  }

  if (g_str_equal (key, "q") && n == 1)
    plant->q = numbers[0];
  else if (g_str_equal (key, "inner-q") && n == 1)
    plant->inner_q = numbers[0];
  else if (g_str_equal (key, "inner") && n == 1 && whole)
    plant->inner = (int) numbers[0];
  else if (g_str_equal (key, "marginals") && n == plant->size && positive)
    memcpy (plant->marginals, numbers, n * sizeof *numbers);
  else if (g_str_equal (key, "at") && n == plant->size && positive && whole)
    for (int i = 0; i < n; i++)
      plant->places[i] = (int) numbers[i];
  else
    return FALSE;
  return TRUE;
}

gboolean
cs_plant_parse (const char *text, CsPlant *plant, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  guint64 size;

  if (!parts[0] ||
      !g_ascii_string_to_unsigned (g_strstrip (parts[0]), 10, 3, CS_MAX_PLANT_SIZE, &size, NULL))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("A hidden group begins with its size, from 3 to %d, and “%s” does not"),
                    CS_MAX_PLANT_SIZE, text);

  *plant = CS_PLANT ((int) size);
  for (int i = 1; parts[i]; i++)
    if (!parse_setting (g_strstrip (parts[i]), plant))
      return cs_fail (error, CS_ERROR_USAGE,
                      _ ("“%s” is not a setting of a hidden group. Use partial, q=0.8, inner=3, "
                         "inner-q=0.7, or with one number for each member marginals=0.6/0.4/0.2 "
                         "and at=5/6/9"),
                      parts[i]);
  return TRUE;
}

static gboolean
check_q (double q, int n_states, GError **error)
{
  if (!(q >= 0 && q <= 1))
    return cs_fail (error, CS_ERROR_USAGE, _ ("A hidden group’s q must lie between 0 and 1"));
  if (fabs (q * n_states - 1) < 1e-6)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("With q = %g the members of a hidden group would be independent"), q);
  return TRUE;
}

gboolean
cs_plant_check (const CsPlant *plant, int n_states, GError **error)
{
  int least = plant->joint ? 2 : 3;

  if (plant->size < least || plant->size > CS_MAX_PLANT_SIZE)
    return cs_fail (error, CS_ERROR_USAGE, _ ("A hidden group has from %d to %d variables"), least,
                    CS_MAX_PLANT_SIZE);
  if (plant->joint)
    return TRUE;
  if (pow (n_states, plant->size) > MAX_CELLS)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("A hidden group of %d variables with %d states needs more than %d cells"),
                    plant->size, n_states, MAX_CELLS);
  if (plant->inner != 0 && (plant->inner < 2 || plant->inner >= plant->size))
    return cs_fail (
        error, CS_ERROR_USAGE,
        _ ("An inner group needs at least 2 variables, and fewer than its outer group"));
  if (plant->inner && (plant->inner_q == 0 || plant->inner_q == 1))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("An inner group whose q is 0 or 1 leaves no room for its outer group"));
  for (int i = 0; i < plant->size; i++)
    if (!(plant->marginals[i] >= 0 && plant->marginals[i] < 1))
      return cs_fail (error, CS_ERROR_USAGE, _ ("A marginal must lie between 0 and 1"));
  return check_q (plant->q, n_states, error) &&
         (!plant->inner || check_q (plant->inner_q, n_states, error));
}

/* n_states - 1 where the states of the cell sum to a multiple of n_states, and -1 elsewhere. It
 * sums to 0 along every variable, so adding it to a table changes no smaller margin. */
static int
contrast (gsize cell, int n_states)
{
  gsize sum = 0;

  for (; cell > 0; cell /= n_states)
    sum += cell % n_states;
  return sum % n_states == 0 ? n_states - 1 : -1;
}

static void
add_interaction (double *table, gsize n_cells, int n_states, double q)
{
  double even = 1.0 / n_states;
  double strength = (q - even) / (q > even ? 1 - even : even);
  double room = INFINITY;

  if (strength == 0)
    return;
  for (gsize cell = 0; cell < n_cells; cell++)
    if (strength * contrast (cell, n_states) < 0)
      room = fmin (room, table[cell] / abs (contrast (cell, n_states)));
  for (gsize cell = 0; cell < n_cells; cell++)
    table[cell] = fmax (0, table[cell] + strength * room * contrast (cell, n_states));
}

double *
cs_plant_table (const CsPlant *plant, int n_states)
{
  double *table = g_new (double, (gsize) round (pow (n_states, plant->size)));
  gsize n_cells = 1;

  table[0] = 1;
  for (int n = 1; n <= plant->size; n++) {
    double marginal = plant->marginals[plant->size - n];
    double first = marginal > 0 ? marginal : 1.0 / n_states;

    for (int s = n_states - 1; s >= 0; s--)
      for (gsize cell = 0; cell < n_cells; cell++)
        table[s * n_cells + cell] = table[cell] * (s == 0 ? first : (1 - first) / (n_states - 1));
    n_cells *= n_states;
    if (n == plant->inner)
      add_interaction (table, n_cells, n_states, plant->inner_q);
  }
  add_interaction (table, n_cells, n_states, plant->q);
  return table;
}
