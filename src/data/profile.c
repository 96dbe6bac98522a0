#include "data/profile.h"

#include "data/text.h"

#include <math.h>

#define MAX_WORDS_AMONG_NUMBERS 10
/* Past this, either mark would leave too many words for a column of numbers if the lead changed. */
#define DECISIVE_LEAD 1000

static void
choose_mark (CsProfile *profile, const CsColumn *column, char usual_mark)
{
  int n_points = 0;
  int n_commas = 0;

  for (guint32 i = 0; i < column->texts.n_texts && ABS (n_points - n_commas) < DECISIVE_LEAD; i++) {
    const char *text = cs_dictionary_text (&column->texts, i);

    if (column->texts.counts[i] > 0 && strpbrk (text, ".,")) {
      n_points += cs_text_to_number (text, '.', NULL);
      n_commas += cs_text_to_number (text, ',', NULL);
    }
  }
  profile->mark = n_points == n_commas ? usual_mark : n_points > n_commas ? '.' : ',';
  profile->mark_in_doubt = n_points == n_commas && n_points > 0;
}

void
cs_profile_init (CsProfile *profile, const CsColumn *column, const CsImport *import, char mark,
                 char usual_mark)
{
  const char *const *missing = cs_import_get_missing (import);

  *profile = (CsProfile){ .mark = mark, .whole = TRUE, .least = INFINITY, .greatest = -INFINITY };
  if (!mark)
    choose_mark (profile, column, usual_mark);
  profile->numbers = g_new (double, column->texts.n_texts + 1);

  for (guint32 i = 0; i < column->texts.n_texts; i++) {
    const char *text = cs_dictionary_text (&column->texts, i);
    guint32 count = column->texts.counts[i];
    double *number = &profile->numbers[i];

    *number = NAN;
    if (count == 0 || g_strv_contains (missing, text))
      continue;
    profile->n_texts++;
    profile->n_cells += count;
    if (profile->n_words > CS_MAX_STATES)
      continue;
    if (!cs_text_to_number (text, profile->mark, number)) {
      profile->n_words++;
      continue;
    }
    profile->n_number_cells += count;
    profile->whole = profile->whole && *number == floor (*number);
    profile->zero_padded = profile->zero_padded || (text[0] == '0' && g_ascii_isdigit (text[1]));
    profile->least = MIN (profile->least, *number);
    profile->greatest = MAX (profile->greatest, *number);
  }
}

void
cs_profile_clear (CsProfile *profile)
{
  g_clear_pointer (&profile->numbers, g_free);
}

gboolean
cs_profile_is_numeric (const CsProfile *profile)
{
  return profile->n_words <= MAX_WORDS_AMONG_NUMBERS && profile->n_texts > 2 * profile->n_words;
}
