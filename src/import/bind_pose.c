#include "import/bind_pose.h"

#include "import/memory.h"

// The added joints times the clips. Past it, joints rest in their saved pose.
enum { MOST_RESETS = 100000 };

bind_pose make_bind_pose(glb *file, const hierarchy *tree) {
    return (bind_pose){
        .file = file, .tree = tree, .latest = allocate(tree->nodes.count, sizeof(uint32_t))};
}

void free_bind_pose(bind_pose *pose) {
    free(pose->added.items);
    free(pose->latest);
}

uint32_t joint_in_bind_pose(bind_pose *pose, uint32_t joint, const pvy_mat4 *inverse_bind,
                            const tree_node *owner) {
    const source_model *source = pose->tree->source;
    const tree_node *saved = &pose->tree->nodes.items[joint];
    pvy_mat4 to_world = pvy_mat4_multiply(owner->to_world, affine_inverse(inverse_bind));
    pvy_mat4 local = pvy_mat4_multiply(affine_inverse(&saved->to_world), to_world);
    if (needs_skins_at_rest(source) || !is_finite_matrix(&local) ||
        are_alike(&to_world, &saved->to_world)) {
        return saved->number;
    }
    uint32_t latest = pose->latest[joint];
    if (latest > 0 && are_alike(&to_world, &pose->added.items[latest - 1].to_world)) {
        return pose->added.items[latest - 1].number;
    }
    if (pose->added.count * source->scene->mNumAnimations >= MOST_RESETS) {
        return saved->number;
    }
    json_int_t number =
        glb_add(pose->file, "nodes", json_pack("{so}", "matrix", number_array(local.m, 16)));
    append_to(glb_item(pose->file, "nodes", saved->number), "children", json_integer(number));
    require_memory(ARRAY_PUSH(pose->added, ((bind_joint){(uint32_t)number, to_world})));
    pose->latest[joint] = (uint32_t)pose->added.count;
    return (uint32_t)number;
}

static void hold_in_clips(const bind_pose *pose, const char *path, const float *value,
                          size_t width) {
    glb *file = pose->file;
    json_int_t times = glb_add_accessor(file, (const float[]){0}, 1, 1, COMPONENT_FLOAT);
    json_int_t values = glb_add_accessor(file, value, 1, width, COMPONENT_FLOAT);
    json_t *clip = NULL;
    for (size_t i = 0; (clip = glb_item(file, "animations", i)); i++) {
        json_int_t sampler = add_sampler(clip, times, values);
        for (size_t joint = 0; joint < pose->added.count; joint++) {
            add_channel(clip, sampler, pose->added.items[joint].number, path);
        }
    }
}

void leave_bind_pose_in_clips(const bind_pose *pose) {
    if (pose->added.count > 0) {
        hold_in_clips(pose, "translation", (const float[]){0, 0, 0}, 3);
        hold_in_clips(pose, "rotation", (const float[]){0, 0, 0, 1}, 4);
        hold_in_clips(pose, "scale", (const float[]){1, 1, 1}, 3);
    }
}
