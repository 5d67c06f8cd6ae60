#include "formats/json_document.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 64 * 1024, ALIGNMENT = 8 };

typedef struct arena_block {
    struct arena_block *next;
    char bytes[];
} arena_block;

typedef struct arena {
    json_document *document;
    char *at; // In the latest block that small values share.
    size_t left;
    jmp_buf escape;
} arena;

// Jansson has one allocator for the whole process. Outside a parse it stays what it was.
static _Thread_local arena *parsing;
static json_malloc_t usual_allocate;
static json_free_t usual_release;

static char *add_block(arena *memory, size_t size) {
    arena_block *block = malloc(sizeof *block + size);
    if (!block) {
        longjmp(memory->escape, 1);
    }
    block->next = memory->document->blocks;
    memory->document->blocks = block;
    return block->bytes;
}

static void *allocate(size_t size) {
    arena *memory = parsing;
    if (!memory) {
        return usual_allocate(size);
    }
    if (size > BLOCK_SIZE / 16) {
        return add_block(memory, size);
    }
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > memory->left) {
        memory->at = add_block(memory, BLOCK_SIZE);
        memory->left = BLOCK_SIZE;
    }
    memory->at += size;
    memory->left -= size;
    return memory->at - size;
}

static void release(void *block) {
    if (!parsing) {
        usual_release(block);
    }
}

static void install_allocator(void) {
    json_get_alloc_funcs(&usual_allocate, &usual_release);
    json_set_alloc_funcs(allocate, release);
}

bool json_document_parse(json_document *document, span text, size_t flags, failure *why) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_allocator);
    *document = (json_document){0};
    arena memory = {.document = document};
    if (setjmp(memory.escape) != 0) {
        parsing = NULL;
        return out_of_memory(why);
    }
    parsing = &memory;
    document->root = json_loadb(text.start, span_length(text), flags, &document->error);
    parsing = NULL;
    return true;
}

void json_document_free(json_document *document) {
    while (document->blocks) {
        arena_block *next = document->blocks->next;
        free(document->blocks);
        document->blocks = next;
    }
    document->root = NULL;
}
