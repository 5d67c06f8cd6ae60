// Threads that work ahead of a consumer.
#include "base/pipeline.h"
#include "support/testing.h"

#include <sched.h>
#include <stdatomic.h>

enum { TASK_COUNT = 500 };

typedef struct observations {
    size_t slot_count;
    size_t slots[MOST_PIPELINE_SLOTS];
    atomic_size_t begun, ended;
    atomic_int busy[MOST_WORKERS];
    atomic_bool worker_was_shared;
} observations;

static void square(void *context, size_t task, int worker) {
    observations *seen = context;
    seen->begun++;
    if (seen->busy[worker]++ > 0) {
        seen->worker_was_shared = true;
    }
    seen->slots[task % seen->slot_count] = task * task;
    seen->busy[worker]--;
    seen->ended++;
}

// Lets the helpers go as far as they may before each result is looked at.
static void take_slowly(int threads, size_t slot_count, size_t wanted) {
    observations seen = {.slot_count = slot_count};
    pipeline *line = pipeline_start(threads, TASK_COUNT, slot_count, square, &seen);
    assert_non_null(line);
    for (size_t task = 0; task < wanted; task++) {
        pipeline_take(line, task);
        while (threads > 1 && seen.ended < task + slot_count && seen.ended < TASK_COUNT) {
            sched_yield();
        }
        assert_int_equal(seen.slots[task % slot_count], task * task);
    }
    pipeline_free(line);
    assert_int_equal(seen.begun, seen.ended);
    assert_in_range(seen.begun, wanted, wanted == TASK_COUNT ? wanted : wanted + slot_count);
    assert_false(seen.worker_was_shared);
}

TEST(a_result_stays_until_the_consumer_releases_it) {
    for (int threads = 1; threads < 9; threads *= 2) {
        take_slowly(threads, 1, TASK_COUNT);
        take_slowly(threads, 7, TASK_COUNT);
        take_slowly(threads, MOST_PIPELINE_SLOTS, TASK_COUNT);
    }
}

TEST(a_consumer_that_stops_early_drops_the_rest) {
    for (size_t wanted = 0; wanted < 20; wanted++) {
        take_slowly(4, 3, wanted);
    }
}

TEST(starting_helpers_leaves_the_caller_all_its_cores) {
    int cores = usable_cores();
    for (int round = 0; round < 200; round++) {
        observations seen = {.slot_count = MOST_PIPELINE_SLOTS};
        run_tasks(4, 4, square, &seen);
        assert_int_equal(seen.ended, 4);
        assert_int_equal(usable_cores(), cores);
    }
}

RUN_TESTS(CASE(a_result_stays_until_the_consumer_releases_it),
          CASE(a_consumer_that_stops_early_drops_the_rest),
          CASE(starting_helpers_leaves_the_caller_all_its_cores))
