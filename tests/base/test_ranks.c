// Numbering distinct keys.
#include "base/ranks.h"
#include "support/testing.h"

enum { KEY_COUNT = 3000, MOST_WORDS = 6 };

// With many kinds the table has to grow. Keys differ in one word only, which may be any.
TEST(ranks_are_those_of_a_plain_search) {
    static uint32_t keys[KEY_COUNT * MOST_WORDS];
    static uint32_t ranks[KEY_COUNT];
    const long kinds[] = {1, 40, 900, 1 << 30};
    srand48(7);
    for (size_t trial = 0; trial < 2 * COUNT_OF(kinds); trial++) {
        size_t words = trial % 2 ? MOST_WORDS : 3;
        size_t size = words * sizeof *keys;
        memset(keys, 0, sizeof keys);
        for (size_t i = 0; i < KEY_COUNT; i++) {
            keys[i * words + (size_t)lrand48() % words] = (uint32_t)(lrand48() % kinds[trial / 2]);
        }
        size_t distinct = rank_keys(keys, KEY_COUNT, size, ranks);
        size_t seen = 0;
        for (size_t i = 0; i < KEY_COUNT; i++) {
            size_t first = 0;
            while (memcmp(&keys[first * words], &keys[i * words], size) != 0) {
                first++;
            }
            assert_int_equal(ranks[i], first == i ? seen++ : ranks[first]);
        }
        assert_int_equal(distinct, seen);
    }
}

// Among this many, about a hundred pairs share a 32-bit hash.
TEST(keys_with_one_hash_stay_apart) {
    enum { MANY = 1000000 };
    static uint32_t keys[MANY][3];
    static uint32_t ranks[MANY];
    for (uint32_t i = 0; i < MANY; i++) {
        keys[i][0] = i;
        keys[i][2] = (uint32_t)lrand48();
    }
    assert_int_equal(rank_keys(keys, MANY, sizeof *keys, ranks), MANY);
}

RUN_TESTS(CASE(ranks_are_those_of_a_plain_search), CASE(keys_with_one_hash_stay_apart))
