#include "scene/draw_list.h"

#include "pivotry/matrices.h"

#include <stdlib.h>

pvy_mat4 instance_to_view(const instance *placed, const pvy_camera *camera) {
    pvy_mat4 linear = placed->transform;
    pvy_vec3 origin = matrix_column(&linear, 3);
    linear.m[12] = linear.m[13] = linear.m[14] = 0;
    return pvy_mat4_multiply(pvy_view_matrix_from(camera, origin), linear);
}

void draw_list_free(draw_list *list) {
    for (size_t i = 0; i < list->own_meshes.count; i++) {
        mesh_free(&list->own_meshes.items[i]);
    }
    free(list->own_meshes.items);
    free(list->instances.items);
    free(list->point_sets);
    *list = (draw_list){0};
}
