#include "learn/frame.h"

CsFrame *
cs_frame_new (CsDataset *dataset, const CsKnowledge *knowledge, CsJob *job)
{
  CsFrame *frame = g_new (CsFrame, 1);

  frame->n = dataset->domain->n_variables;
  frame->outer = cs_domain_order_by_name (dataset->domain);
  frame->inner = g_new (int, frame->n + 1);
  for (int v = 0; v < frame->n; v++)
    frame->inner[frame->outer[v]] = v;
  frame->dataset = cs_dataset_select (dataset, frame->outer, frame->n);
  frame->counter = cs_counter_new (frame->dataset, job);
  frame->knowledge = knowledge ? cs_knowledge_copy_for (knowledge, frame->dataset->domain)
                               : cs_knowledge_new (frame->dataset->domain);
  return frame;
}

void
cs_frame_free (CsFrame *frame)
{
  cs_knowledge_free (frame->knowledge);
  cs_counter_free (frame->counter);
  cs_dataset_unref (frame->dataset);
  g_free (frame->outer);
  g_free (frame->inner);
  g_free (frame);
}

static void
renumber (const CsFrame *frame, CsNodes nodes)
{
  for (int i = 0; i < nodes.n; i++)
    nodes.nodes[i] = frame->outer[nodes.nodes[i]];
}

void
cs_frame_export_nodes (const CsFrame *frame, CsNodes nodes)
{
  renumber (frame, nodes);
  cs_sort_nodes (nodes.nodes, nodes.n);
}

static void
export_edges (const CsFrame *frame, CsEdge *edges, int n_edges)
{
  for (int i = 0; i < n_edges; i++)
    edges[i] = (CsEdge){ frame->outer[edges[i].a], frame->outer[edges[i].b], edges[i].directed };
}

void
cs_frame_export_pass (const CsFrame *frame, CsPass *pass)
{
  for (int i = -1; i < pass->n_rivals; i++) {
    CsMove *move = i < 0 ? &pass->move : &pass->rivals[i];

    export_edges (frame, move->added, move->n_added);
    export_edges (frame, move->removed, move->n_removed);
  }
  cs_frame_export_nodes (frame, pass->region);
  renumber (frame, pass->path);
}

CsGraph *
cs_frame_export_graph (const CsFrame *frame, const CsGraph *graph)
{
  return cs_graph_induce (graph, frame->inner, frame->n);
}
