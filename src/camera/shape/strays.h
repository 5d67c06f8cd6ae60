// Deciding which clusters are the model, and which are strays.
#ifndef PIVOTRY_SHAPE_STRAYS_H
#define PIVOTRY_SHAPE_STRAYS_H

#include "clusters.h"

typedef struct pvy_verdict {
    pvy_box box;     // Around the clusters that are kept.
    bool has_strays; // Otherwise all are kept.
    bool has_haze;   // The strays lie all round the model, and perhaps within its box.
} pvy_verdict;

// Sets each cluster's `is_kept`.
pvy_verdict pvy_judge_clusters(pvy_clustering *work);

#endif
