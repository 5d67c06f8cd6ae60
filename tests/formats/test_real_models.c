// Other people's files, which are not in the repository, against the figures in their manifest.
#include "support/programs.h"
#include "support/testing.h"

#include <jansson.h>
#include <limits.h>

enum { SKIPPED = 77 };

typedef struct manifest_row {
    char path[PATH_MAX];
    size_t triangles, points;
    double bounds[6];
} manifest_row;

static manifest_row parse_row(char *line) {
    manifest_row row;
    snprintf(row.path, sizeof row.path, "%s/%s", PIVOTRY_MODELS, strsep(&line, "\t"));
    row.triangles = strtoul(strsep(&line, "\t"), NULL, 10);
    row.points = strtoul(strsep(&line, "\t"), NULL, 10);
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
        manifest_row row = parse_row(line);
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

static size_t count_leaves(const json_t *parts) {
    size_t leaves = 0;
    // A part's children follow it.
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *parent = json_object_get(json_array_get(parts, i + 1), "parent");
        leaves += json_is_integer(parent) && (size_t)json_integer_value(parent) == i ? 0 : 1;
    }
    return leaves;
}

// An empty column claims nothing.
static void assert_column(const char *path, char **line, double found, double tolerance) {
    const char *wanted = strsep(line, "\t");
    REQUIRE(!wanted[0] || fabs(found - strtod(wanted, NULL)) <= tolerance, "%s has %.12g, not %s",
            path, found, wanted);
}

// Through the program, since some of these need the children that lie beside it. CAD's figures are
// those of the exact surfaces.
static void assert_described(char *line, bool is_cad) {
    const char *path = strsep(&line, "\t");
    const outcome *result = run_shell(
        "\"$pivotry\" info --json --parts --check '%s/%s' > info.json", PIVOTRY_MODELS, path);
    REQUIRE(result->status == 0, "%s", result->err);
    json_t *info = json_load_file("info.json", 0, NULL);
    double volume = json_number_value(json_object_get(info, "volume"));
    assert_column(path, &line, json_number_value(json_object_get(info, "triangles")), 0);
    assert_column(path, &line, json_number_value(json_object_get(info, "points")), 0);
    assert_column(path, &line, (double)count_leaves(json_object_get(info, "parts")), 0);
    assert_column(path, &line, volume, 0.01 * volume);
    double box[6] = {0};
    assert_int_equal(json_unpack(info, "{s{s[FFF]s[FFF]}}", "bounds", "min", box, box + 1, box + 2,
                                 "max", box + 3, box + 4, box + 5),
                     0);
    double diagonal = pvy_length(pvy_xyz(box[3] - box[0], box[4] - box[1], box[5] - box[2]));
    for (size_t i = 0; i < COUNT_OF(box); i++) {
        assert_column(path, &line, box[i], (is_cad ? 1e-3 : 1e-4) * diagonal);
    }
    json_decref(info);
}

TEST(every_further_row_matches) {
    FILE *more = fopen(PIVOTRY_MODELS "/more.tsv", "r");
    if (!more) {
        skip();
        return;
    }
    char line[4096];
    int matched = 0;
    assert_non_null(fgets(line, sizeof line, more));
    while (fgets(line, sizeof line, more)) {
        bool is_cad = span_begins(span_of(line), "step/");
        if (!is_cad || has_cad()) {
            assert_described(line, is_cad);
            matched++;
        }
    }
    fclose(more);
    print_message("%d models match\n", matched);
    assert_true(matched > 0);
}

int main(void) {
    manifest = fopen(PIVOTRY_MODELS "/manifest.tsv", "r");
    if (!manifest) {
        puts("skipped: there is no " PIVOTRY_MODELS "/manifest.tsv");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {CASE(every_row_matches), CASE(every_further_row_matches)};
    int failed = cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
    fclose(manifest);
    return failed;
}
