/* Copies of unsaved work, which outlive a crash. Each lies in a private folder of its own under the
 * user's state directory. Its program holds a lock on the folder, so an unlocked one is left over.
 */
#pragma once

#include "study/study.h"

typedef struct _CsRecovery CsRecovery;

/* Nothing is written until cs_recovery_write(). */
CsRecovery *cs_recovery_new (void);
/* The copy that a program left behind most recently, or NULL. */
CsRecovery *cs_recovery_find (void);
CsRecovery *cs_recovery_ref (CsRecovery *recovery);
/* The last reference removes the copy, unless it was found and not claimed. */
void cs_recovery_unref (CsRecovery *recovery);
void cs_recovery_claim (CsRecovery *recovery);

/* `file` (nullable) is the study's own. Only one thread at a time may write. */
gboolean cs_recovery_write (CsRecovery *recovery, const CsStudy *study, GFile *file, CsJob *job,
                            GError **error);

/* These are for a copy that was found. The caller owns what they return. */
CsStudy *cs_recovery_read (const CsRecovery *recovery, CsJob *job, GError **error);
char *cs_recovery_get_title (const CsRecovery *recovery);
/* NULL if the study had no file, or that has been saved since the copy was made. */
GFile *cs_recovery_get_file (const CsRecovery *recovery);
GDateTime *cs_recovery_get_time (const CsRecovery *recovery);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRecovery, cs_recovery_unref)
