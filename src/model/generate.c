/* Variables join one at a time, each taking its parents from one clique, which keeps the graph
 * chordal. A planted group joins through its first member, which is otherwise ordinary. */
#include "model/generate.h"

#include "base/error.h"
#include "data/import.h"
#include "model/hidden-groups.h"
#include "model/random-table.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_CLIQUE_CELLS (1 << 16)
#define MAX_CELLS (1 << 22)
#define USUAL_CLIQUE 3

/* What is left for the ordinary variables once the groups are planted. */
typedef struct {
  int n_variables;
  int n_links;
  int clique;     /* the limit */
  gboolean reach; /* whether a clique must reach it */
} Shape;

/* A variable's part in a planted group. */
typedef struct {
  const CsPlant *plant; /* NULL if it has none */
  int member;
} Role;

typedef struct {
  const CsGenerateOptions *options;
  CsRandom random;
  CsNetwork *network;
  GPtrArray *hosts; /* of CsFactor: the joint tables that parents may be taken from */
} Builder;

static gint64
most_links (int n_variables, int clique)
{
  gint64 k = MIN (clique, n_variables);

  return k * (k - 1) / 2 + (n_variables - k) * (k - 1);
}

static gboolean
check_ranges (const CsGenerateOptions *options, GError **error)
{
  if (options->n_variables < 1 || options->n_variables > CS_MAX_VARIABLES)
    return cs_fail (error, CS_ERROR_USAGE, _ ("A control has from 1 to %d variables"),
                    CS_MAX_VARIABLES);
  if (options->n_states < 2 || options->n_states >= CS_MAX_STATES)
    return cs_fail (error, CS_ERROR_USAGE, _ ("A variable has from 2 to %d states"),
                    CS_MAX_STATES - 1);
  if (options->n_links < -1 || options->max_clique < 0)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("The links and the largest clique cannot be negative"));
  if (!(options->rare >= 0 && options->rare < 1))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("The probability of a rare state must lie between 0 and 1"));
  for (int p = 0; p < options->n_plants; p++) {
    if (!cs_plant_check (&options->plants[p], options->n_states, error))
      return FALSE;
    if (options->max_clique && options->plants[p].size > options->max_clique)
      return cs_fail (error, CS_ERROR_USAGE,
                      _ ("A hidden group of %d variables does not fit in cliques of at most %d"),
                      options->plants[p].size, options->max_clique);
  }
  return TRUE;
}

static gboolean
plan_shape (const CsGenerateOptions *options, Shape *shape, GError **error)
{
  int n_members = options->rare > 0;
  int planted_links = 0;
  int n = options->n_variables;

  shape->reach = options->max_clique > 0;
  for (int p = 0; p < options->n_plants; p++) {
    int size = options->plants[p].size;

    n_members += size;
    n -= size - 1;
    planted_links += size * (size - 1) / 2;
    shape->reach &= size < options->max_clique;
  }
  if (n_members > options->n_variables)
    return cs_fail (error, CS_ERROR_USAGE, _ ("The hidden groups need at least %d variables"),
                    n_members);

  int clique = options->max_clique ? MIN (options->max_clique, n) : MIN (USUAL_CLIQUE, n);
  gint64 n_links = options->n_links - planted_links;
  if (options->n_links < 0)
    n_links = MIN (n - 1 + MAX (n / 4, (clique - 1) * (clique - 2) / 2), most_links (n, clique));
  while (!options->max_clique && clique < n && most_links (n, clique) < n_links)
    clique++;
  if (n_links < 0)
    return cs_fail (error, CS_ERROR_USAGE, _ ("The hidden groups alone have %d links"),
                    planted_links);
  if (n_links > most_links (n, clique))
    return cs_fail (error, CS_ERROR_USAGE, _ ("With these settings the most links that fit is %d"),
                    (int) most_links (n, clique) + planted_links);

  while (clique * (clique - 1) / 2 > n_links)
    clique--;
  double cells = pow (options->n_states, clique);
  if (cells > MAX_CLIQUE_CELLS || cells * n_links / clique > MAX_CELLS)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("Cliques of %d variables with %d states make the tables too large"), clique,
                    options->n_states);

  *shape = (Shape){ n, (int) n_links, clique, shape->reach };
  return TRUE;
}

static int *
shuffled (CsRandom *random, int n)
{
  int *items = g_new (int, n);

  for (int i = 0; i < n; i++)
    items[i] = i;
  cs_random_shuffle (random, items, n);
  return items;
}

/* How many parents each ordinary variable gets, in the order of joining. None may have more than
 * the size of the largest clique before it. */
static int *
plan_parents (Shape shape, CsRandom *random)
{
  int n = shape.n_variables;
  int *counts = g_new0 (int, n);
  g_autofree int *order = shuffled (random, n);
  int left = shape.n_links;

  for (int i = 1; shape.reach && i < shape.clique; i++)
    left -= counts[i] = i;
  for (int i = 0; i < n && left > 0; i++)
    if (order[i] > 0 && counts[order[i]] == 0)
      left -= counts[order[i]] = 1;

  while (left > 0) {
    int share = left;
    int room = 0;

    for (int i = 0; i < n && left > 0; i++) {
      if (counts[i] < room && (int) cs_random_below (random, n) < (share + 1) / 2) {
        counts[i]++;
        left--;
      }
      room = MIN (MAX (room, counts[i] + 1), shape.clique - 1);
    }
  }
  return counts;
}

/* Gives each member of each group a variable: the one that it asks for, or else any. */
static Role *
cast_roles (const CsGenerateOptions *options, CsRandom *random, GError **error)
{
  g_autofree Role *roles = g_new0 (Role, options->n_variables);
  g_autofree int *order = shuffled (random, options->n_variables);
  const CsPlant *end = options->plants ? options->plants + options->n_plants : NULL;
  int first = options->rare > 0;
  int next = 0;

  for (const CsPlant *plant = options->plants; plant != end; plant++)
    for (int i = 0; i < plant->size; i++) {
      int v = plant->places[i] - 1;

      if (v == -1)
        continue;
      if (v < first || v >= options->n_variables || roles[v].plant) {
        cs_fail (error, CS_ERROR_USAGE, _ ("Variable %d is not free to join a hidden group"),
                 v + 1);
        return NULL;
      }
      roles[v] = (Role){ plant, i };
    }
  for (const CsPlant *plant = options->plants; plant != end; plant++)
    for (int i = 0; i < plant->size; i++)
      if (plant->places[i] == 0) {
        while (order[next] < first || roles[order[next]].plant)
          next++;
        roles[order[next]] = (Role){ plant, i };
      }
  return g_steal_pointer (&roles);
}

static gboolean
is_lent (const CsGenerateOptions *options, const char *name)
{
  for (int p = 0; p < options->n_plants; p++)
    if (options->plants[p].joint && cs_domain_find (options->plants[p].domain, name) >= 0)
      return TRUE;
  return FALSE;
}

/* A column of many different numbers is read as a measurement, so many states get a letter. */
static void
declare_variable (CsDomain *domain, const char *name, int n_states)
{
  g_auto (GStrv) states = g_new0 (char *, n_states + 1);

  for (int s = 0; s < n_states; s++)
    states[s] = g_strdup_printf ("%s%d", n_states > CS_MAX_WHOLE_STATES ? "s" : "", s);
  cs_domain_add (domain, name, (const char *const *) states);
}

static CsDomain *
name_variables (const CsGenerateOptions *options, const Role *roles)
{
  CsDomain *domain = cs_domain_new ();
  int spare = options->n_variables;

  for (int v = 0; v < options->n_variables; v++) {
    const CsPlant *plant = roles[v].plant;
    const CsVariable *own =
        plant && plant->joint ? &plant->domain->variables[roles[v].member] : NULL;
    char name[16];

    if (own && cs_domain_find (domain, own->name) < 0) {
      cs_domain_add_copy (domain, own);
      continue;
    }
    g_snprintf (name, sizeof name, "x%d", v + 1);
    while (is_lent (options, name))
      g_snprintf (name, sizeof name, "x%d", ++spare);
    declare_variable (domain, name, own ? own->n_states : options->n_states);
  }
  return domain;
}

static CsNodes
list_members (const Role *roles, int n_variables, const CsPlant *plant)
{
  int members[CS_MAX_PLANT_SIZE];

  for (int v = 0; v < n_variables; v++)
    if (roles[v].plant == plant)
      members[roles[v].member] = v;
  return cs_nodes_new (members, plant->size);
}

/* The joint table of `n` variables of one earlier family, its child among them. */
static CsFactor *
choose_parents (Builder *builder, int n)
{
  const CsDomain *domain = builder->network->domain;
  const GPtrArray *hosts = builder->hosts;

  if (n == 0)
    return cs_factor_combine (domain, NULL, 0, NULL, 0, NULL);

  guint h = cs_random_below (&builder->random, hosts->len);
  while (((const CsFactor *) hosts->pdata[h])->n_vars < n)
    h = (h + 1) % hosts->len;

  const CsFactor *host = hosts->pdata[h];
  g_autofree int *vars = g_memdup2 (host->vars, host->n_vars * sizeof *vars);
  int *chosen = vars + host->n_vars - n;
  cs_random_shuffle (&builder->random, vars, host->n_vars - 1);
  cs_sort_nodes (chosen, n);
  return cs_factor_marginal (host, domain, chosen, n);
}

static void
add_variable (Builder *builder, int v, int n_parents, const double *marginal)
{
  const CsDomain *domain = builder->network->domain;
  g_autoptr (CsFactor) parents = choose_parents (builder, n_parents);
  CsFactor *table = cs_random_table (domain, parents, v, marginal, &builder->random);
  CsFactor *joint = cs_factor_copy (table);

  cs_factor_multiply (joint, parents, domain);
  g_ptr_array_add (builder->hosts, joint);
  builder->network->factors->pdata[v] = table;
}

static void
add_ordinary (Builder *builder, int v, int n_parents)
{
  const CsGenerateOptions *options = builder->options;
  g_autoptr (CsFactor) marginal = cs_factor_new (builder->network->domain, &v, 1, NULL);

  for (int s = 0; s < options->n_states; s++)
    marginal->values[s] = 1 + cs_random_uniform (&builder->random);
  cs_factor_normalise (marginal, marginal->n_cells);
  if (v == 0 && options->rare > 0)
    for (int s = 0; s < options->n_states; s++)
      marginal->values[s] = s == 0 ? options->rare : (1 - options->rare) / (options->n_states - 1);
  add_variable (builder, v, n_parents, marginal->values);
}

static void
add_group (Builder *builder, const CsPlant *plant, CsNodes members, int n_parents)
{
  const CsDomain *domain = builder->network->domain;
  g_autofree double *made =
      plant->joint ? NULL : cs_plant_table (plant, builder->options->n_states);
  g_autoptr (CsFactor) joint = cs_factor_new (domain, members.nodes, members.n, NULL);

  memcpy (joint->values, made ? made : plant->joint, joint->n_cells * sizeof *joint->values);
  cs_factor_normalise (joint, joint->n_cells);

  g_autoptr (CsFactor) first = cs_factor_marginal (joint, domain, members.nodes, 1);
  add_variable (builder, members.nodes[0], n_parents, first->values);
  for (int i = 1; i < members.n; i++) {
    int v = members.nodes[i];
    CsFactor *table = cs_factor_marginal (joint, domain, members.nodes, i + 1);

    cs_factor_normalise (table, domain->variables[v].n_states);
    builder->network->factors->pdata[v] = table;
    g_ptr_array_add (builder->hosts, cs_factor_marginal (joint, domain, &v, 1));
  }
}

static GArray *
list_planted (const CsGenerateOptions *options, const Role *roles)
{
  GArray *groups = cs_groups_new ();

  for (int p = 0; p < options->n_plants; p++) {
    const CsPlant *plant = &options->plants[p];
    g_auto (CsNodes) members = list_members (roles, options->n_variables, plant);

    cs_groups_add (groups, members.nodes, members.n);
    if (!plant->joint && plant->inner >= 3)
      cs_groups_add (groups, members.nodes + members.n - plant->inner, plant->inner);
  }
  return groups;
}

CsNetwork *
cs_network_generate (const CsGenerateOptions *options, GArray **planted, CsJob *job, GError **error)
{
  /* Sampling takes the low streams of the same seed. */
  Builder builder = { options, cs_random_init (options->seed, G_MAXUINT64) };
  Shape shape = { 0 };

  if (!check_ranges (options, error) || !plan_shape (options, &shape, error))
    return NULL;

  g_autofree Role *roles = cast_roles (options, &builder.random, error);
  if (!roles)
    return NULL;

  g_autoptr (CsDomain) domain = name_variables (options, roles);
  g_autoptr (CsNetwork) network = cs_network_new (CS_NETWORK_MARKOV, "control", domain);
  g_autoptr (GPtrArray) hosts = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  g_autofree int *n_parents = plan_parents (shape, &builder.random);
  g_autofree int *order = shuffled (&builder.random, options->n_variables);

  network->normalised = TRUE;
  builder.network = network;
  builder.hosts = hosts;
  g_ptr_array_set_size (network->factors, options->n_variables);
  cs_job_begin (job, _ ("Generating"), shape.n_variables);
  for (int i = 0, joined = 0; i < options->n_variables; i++) {
    Role role = roles[order[i]];

    if (role.member > 0)
      continue;
    if (!cs_job_check (job, error))
      return NULL;
    if (role.plant) {
      g_auto (CsNodes) members = list_members (roles, options->n_variables, role.plant);

      add_group (&builder, role.plant, members, n_parents[joined++]);
    } else {
      add_ordinary (&builder, order[i], n_parents[joined++]);
    }
    cs_job_advance (job, 1);
  }

  if (planted)
    *planted = list_planted (options, roles);
  return g_steal_pointer (&network);
}
