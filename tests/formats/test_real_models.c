// Other people's files, which are not in the repository, against the figures in their manifest.
#include "support/testing.h"

#include <limits.h>

enum { SKIPPED = 77 };

typedef struct manifest_row {
    char path[PATH_MAX];
    size_t triangles, points;
    double bounds[6];
} manifest_row;

// `skipped` columns lie between the counts and the bounds.
static manifest_row parse_row(char *line, int skipped) {
    manifest_row row;
    snprintf(row.path, sizeof row.path, "%s/%s", PIVOTRY_MODELS, strsep(&line, "\t"));
    row.triangles = strtoul(strsep(&line, "\t"), NULL, 10);
    row.points = strtoul(strsep(&line, "\t"), NULL, 10);
    for (; skipped > 0; skipped--) {
        strsep(&line, "\t");
    }
    for (int i = 0; i < 6; i++) {
        row.bounds[i] = strtod(strsep(&line, "\t"), NULL);
    }
    return row;
}

static void assert_matches(const manifest_row *row) {
    struct model model = load_file(row->path);
    REQUIRE(model.drawn.counts[TRIANGLES] == row->triangles &&
                model.drawn.counts[POINTS] == row->points,
            "%s has %zu triangles and %zu points", row->path, model.drawn.counts[TRIANGLES],
            model.drawn.counts[POINTS]);
    const double found[6] = {model.drawn.box.min.x, model.drawn.box.min.y, model.drawn.box.min.z,
                             model.drawn.box.max.x, model.drawn.box.max.y, model.drawn.box.max.z};
    double largest = 0;
    for (int i = 0; i < 6; i++) {
        largest = fmax(largest, fabs(row->bounds[i]));
    }
    for (int i = 0; i < 6; i++) {
        REQUIRE(fabs(found[i] - row->bounds[i]) <=
                    1e-4 * pvy_box_diagonal(model.drawn.box) + 1e-8 * largest,
                "%s has the bound %.9g, not %.9g", row->path, found[i], row->bounds[i]);
    }
    model_free(&model);
}

static FILE *manifest;

TEST(every_row_matches) {
    char line[4096];
    int matched = 0;
    assert_non_null(fgets(line, sizeof line, manifest));
    while (fgets(line, sizeof line, manifest)) {
        manifest_row row = parse_row(line, 0);
        if (row.bounds[0] == row.bounds[3] && row.triangles + row.points == 0) {
            assert_refused(row.path, "no mesh");
        } else {
            assert_matches(&row);
        }
        matched++;
    }
    print_message("%d models match\n", matched);
    assert_true(matched > 0);
}

TEST(every_slicer_project_matches) {
    FILE *more = fopen(PIVOTRY_MODELS "/more.tsv", "r");
    if (!more) {
        skip();
        return;
    }
    char line[4096];
    int matched = 0;
    while (fgets(line, sizeof line, more)) {
        if (span_begins(span_of(line), "slicer/")) {
            manifest_row row = parse_row(line, 2);
            assert_matches(&row);
            matched++;
        }
    }
    fclose(more);
    assert_true(matched > 0);
}

int main(void) {
    manifest = fopen(PIVOTRY_MODELS "/manifest.tsv", "r");
    if (!manifest) {
        puts("skipped: there is no " PIVOTRY_MODELS "/manifest.tsv");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {CASE(every_row_matches), CASE(every_slicer_project_matches)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    fclose(manifest);
    return failed;
}
