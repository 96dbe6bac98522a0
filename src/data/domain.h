/* The variables that a dataset, a network or a run speaks of. Everything else refers to a variable
 * and a state by index. A domain is filled by its maker and never changes once shared. */
#pragma once

#include <glib.h>

#define CS_MAX_STATES 256 /* the missing marker included */
#define CS_MAX_VARIABLES 20000

typedef struct {
  char *name; /* UTF-8, unique in the domain */
  int n_states;
  GStrv states;
  int missing;     /* the state that stands for a missing value, or -1 */
  gboolean hidden; /* in a model only: no column holds it */
} CsVariable;

typedef struct {
  int n_variables;
  CsVariable *variables;
  GHashTable *index; /* private */
} CsDomain;

CsDomain *cs_domain_new (void);
CsDomain *cs_domain_ref (CsDomain *domain);
void cs_domain_unref (CsDomain *domain);

/* Copy what they are given and return the new variable's index. The name must be new. */
int cs_domain_add (CsDomain *domain, const char *name, const char *const *states);
int cs_domain_add_copy (CsDomain *domain, const CsVariable *variable);
/* The states are named 0, 1, ... */
int cs_domain_add_numbered (CsDomain *domain, const char *name, int n_states);

/* Return -1 when there is none. */
int cs_domain_find (const CsDomain *domain, const char *name);
int cs_variable_find_state (const CsVariable *variable, const char *state);
/* As cs_domain_find(), for a name that a user typed: fails with CS_ERROR_INPUT. */
int cs_domain_lookup (const CsDomain *domain, const char *name, GError **error);

/* The size of the table over `vars`; a double, because it may be astronomic. */
double cs_domain_cells (const CsDomain *domain, const int *vars, int n_vars);

/* The variables in byte order of their names, which is how ties are broken. Caller frees. */
int *cs_domain_order_by_name (const CsDomain *domain);

/* The names of `vars` with `separator` between them. Caller frees. */
char *cs_domain_join (const CsDomain *domain, const int *vars, int n_vars, const char *separator);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDomain, cs_domain_unref)
