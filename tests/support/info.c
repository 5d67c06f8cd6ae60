#include "support/info.h"

#include "support/programs.h"
#include "support/testing.h"

#include <jansson.h>

static json_t *run_info(const char *arguments, const char *more) {
    char command[2048];
    snprintf(command, sizeof command, "info --json %s %s", more, arguments);
    json_t *facts = json_loads(run_pivotry(0, command)->out, 0, NULL);
    REQUIRE(facts, "%s gave no JSON", command);
    return facts;
}

void assert_bounds(const char *arguments, pvy_vec3 min, pvy_vec3 max) {
    json_t *facts = run_info(arguments, "");
    pvy_vec3 low = {0};
    pvy_vec3 high = {0};
    assert_int_equal(json_unpack(facts, "{s{s[FFF]s[FFF]}}", "bounds", "min", &low.x, &low.y,
                                 &low.z, "max", &high.x, &high.y, &high.z),
                     0);
    json_decref(facts);
    REQUIRE(pvy_length(pvy_subtract(low, min)) + pvy_length(pvy_subtract(high, max)) < 1e-4,
            "%s reaches from (%g, %g, %g) to (%g, %g, %g)", arguments, low.x, low.y, low.z, high.x,
            high.y, high.z);
}

static const char *name_of(const json_t *object) {
    return json_string_value(json_object_get(object, "name"));
}

static int depth_of(const json_t *parts, size_t id) {
    int depth = 0;
    const json_t *parent = NULL;
    for (; json_is_integer(parent = json_object_get(json_array_get(parts, id), "parent"));
         depth++) {
        id = (size_t)json_integer_value(parent);
    }
    return depth;
}

void assert_parts(const char *arguments, const char *wanted) {
    json_t *facts = run_info(arguments, "--parts");
    const json_t *parts = json_object_get(facts, "parts");
    char tree[512] = "";
    FILE *text = fmemopen(tree, sizeof tree, "w");
    for (size_t id = 0; id < json_array_size(parts); id++) {
        int descent = depth_of(parts, id + 1) - depth_of(parts, id);
        fprintf(text, "%s%.*s", name_of(json_array_get(parts, id)), descent < 0 ? -descent : 0,
                "))))))))");
        if (id + 1 < json_array_size(parts)) {
            fputs(descent > 0 ? "(" : ",", text);
        }
    }
    fclose(text);
    json_decref(facts);
    assert_string_equal(tree, wanted);
}

void assert_clips(const char *arguments, const char *wanted) {
    json_t *facts = run_info(arguments, "");
    const json_t *clips = json_object_get(facts, "animations");
    char list[512] = "";
    FILE *text = fmemopen(list, sizeof list, "w");
    for (size_t i = 0; i < json_array_size(clips); i++) {
        const json_t *clip = json_array_get(clips, i);
        fprintf(text, "%s%s %.4g", i ? "," : "", name_of(clip),
                json_number_value(json_object_get(clip, "seconds")));
    }
    fclose(text);
    json_decref(facts);
    assert_string_equal(list, wanted);
}
