/* Fits names to what a format's readers accept. The original names travel in a property that other
 * programs ignore, so a network that is read back still matches its data. Private to this folder.
 */
#pragma once

#include "data/domain.h"

#define CS_ORIGINAL_NAMES "cliquescope_names"

typedef enum {
  CS_NAME_IDENTIFIER, /* an ASCII letter, then letters, digits and underscores */
  CS_NAME_OR_NUMBER,  /* that, or digits alone */
  CS_NAME_QUOTED,     /* printable ASCII that needs no escape and looks like no syntax */
  CS_NAME_TEXT,       /* anything that XML can hold */
} CsNameRule;

typedef struct {
  CsNameRule variables;
  CsNameRule states;
  const char *const *keywords; /* nullable */
} CsNaming;

/* `name`, or the nearest that fits. Caller frees. */
char *cs_naming_fit (const char *name, CsNameRule rule, const char *const *keywords);

/* The same variables under names that fit and are distinct. A name that fits is never changed.
 * With `naming` NULL they are x0, x1..., in any order that they have, with the states 0, 1...
 * Caller unrefs. */
CsDomain *cs_naming_apply (const CsNaming *naming, const CsDomain *domain);

/* The changes from `original` to `renamed` as “old → new”. Caller unrefs. */
GPtrArray *cs_naming_changes (const CsDomain *original, const CsDomain *renamed);

/* The value of the property, which needs no escape in any format, or NULL when no name was
 * changed. Caller frees. */
char *cs_naming_encode (const CsVariable *original, const CsVariable *renamed);

/* Undoes cs_naming_apply(), given `properties` from a variable's index to the value of its
 * property. Returns NULL if the names have been edited since they were written. Caller unrefs. */
CsDomain *cs_naming_restore (const CsNaming *naming, const CsDomain *domain,
                             GHashTable *properties);
