#include "study/study.h"

#include "learn/methods.h"

CsStudy *
cs_study_new (CsSource *source)
{
  CsStudy *study = g_new0 (CsStudy, 1);

  study->source = cs_source_ref (source);
  study->knowledge = cs_knowledge_new (cs_study_dataset (study)->domain);
  study->settings = cs_settings_new (cs_learners ()[0]);
  study->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_run_unref);
  study->places = cs_places_new ();
  return study;
}

CsStudy *
cs_study_copy (const CsStudy *study)
{
  CsStudy *copy = g_memdup2 (study, sizeof *study);
  GHashTableIter iter;
  gpointer name;
  gpointer point;

  cs_source_ref (copy->source);
  if (copy->control)
    cs_network_ref (copy->control);
  copy->knowledge = cs_knowledge_copy_for (study->knowledge, study->knowledge->domain);
  copy->settings = cs_settings_copy (study->settings);
  copy->description = g_strdup (study->description);

  copy->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_run_unref);
  for (guint i = 0; i < study->runs->len; i++)
    g_ptr_array_add (copy->runs, cs_run_ref (study->runs->pdata[i]));

  copy->places = cs_places_new ();
  g_hash_table_iter_init (&iter, study->places);
  while (g_hash_table_iter_next (&iter, &name, &point))
    cs_places_set (copy->places, name, *(const CsPoint *) point);
  return copy;
}

void
cs_study_free (CsStudy *study)
{
  cs_source_unref (study->source);
  g_clear_pointer (&study->control, cs_network_unref);
  cs_knowledge_free (study->knowledge);
  cs_settings_free (study->settings);
  g_ptr_array_unref (study->runs);
  g_hash_table_unref (study->places);
  g_free (study->description);
  g_free (study);
}

void
cs_study_set_source (CsStudy *study, CsSource *source)
{
  g_autoptr (CsSource) old_source = study->source;
  g_autoptr (CsKnowledge) old_knowledge = study->knowledge;
  const CsDataset *dataset = cs_source_get_dataset (source);

  study->source = cs_source_ref (source);
  study->knowledge = cs_knowledge_copy_for (old_knowledge, dataset->domain);
  if (dataset != cs_source_get_dataset (old_source))
    g_ptr_array_set_size (study->runs, 0);
}

void
cs_study_set_control (CsStudy *study, CsNetwork *control)
{
  g_autoptr (CsNetwork) old = study->control;

  study->control = control ? cs_network_ref (control) : NULL;
}
