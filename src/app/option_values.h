// The readers of options' values. Each group says what its field is.
#ifndef APP_OPTION_VALUES_H
#define APP_OPTION_VALUES_H

#include "app/option_table.h"

value_reader take_flag;          // A bool.
value_reader take_text;          // A string that is not empty.
value_reader take_pattern;       // A pattern_list, which it adds to.
value_reader take_count;         // An int from 1 to the entry's `most`.
value_reader take_choice;        // An enumeration, by the entry's words.
value_reader take_choices;       // An unsigned, with a bit for each word of a list.
value_reader take_axis;          // The camera_request.
value_reader take_effect;        // An effect_choice: off if the option's name begins with "no-".
value_reader take_no_side_files; // A side_file_scope.
value_reader take_exposure, take_point_size; // A double.
value_reader take_seconds;                   // A double above 0.
value_reader take_color;                     // An rgba8. One of the entry's words gives all zero.
value_reader take_margin, take_inset;        // The pvy_fit_options.
value_reader take_size, take_field_of_view;  // The camera_request.
value_reader take_alignment;                 // The pvy_fit_options.
value_reader take_fit;                       // The framing_settings.
value_reader take_elevations;                // A pvy_vec2 of degrees, the lower first.
value_reader take_seed;                      // A uint32_t.
value_reader take_time;                      // The scene_settings.
value_reader take_section;                   // The section, whose `at` is NaN for the middle.
value_reader take_format;                    // The picture_request.
value_reader take_shard;                     // The batch_request.
value_reader take_view, take_threads;        // The options.

#endif
