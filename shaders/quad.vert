// Places one corner of a quad. There are no attributes: four vertices read the same quad.

uniform UINT_TABLE u_scene;  // quads, and then the arrays of u_starts
uniform FLOAT_TABLE u_records;
uniform ivec4 u_starts;  // the first texels of the entries, boxes, nodes and layers
// The target's width and height; device pixels per logical one; and -1 if it is top row first.
uniform vec4 u_view;

#define FAR 1e7
#define DEEPEST 1000  // so that no table can hang the GPU

struct Quad {
    int kind;
    vec2 at;
    vec4 head, region, a, b;  // its record
    vec4 tint;
    bool tinted;

    vec4 border_box;
    vec4 rect;    // what its region is stretched over
    vec4 shape;   // what its radii round
    vec4 bounds;  // what is rasterised
    vec4 color, inner, detail;
    mat2x4 radii, inner_radii;
    vec4 strip;   // of a SHAPE: what `shape_strip` found, and the pixels for each of its units
    bool shaped;  // false where the rasteriser's own edges will do

    float opacity, zoom;
    bool turned;
    mat2 turn;  // with `shift`, from the quad's space to the target's
    vec2 shift;

    int layer;        // the node whose layer it is drawn into, or -1
    bool is_picture;  // of its own node's layer
    int ink;          // the record of the gradient that colours it, or -1
} q;

vec4 scene(int texel) { return uintBitsToFloat(TEXEL(u_scene, texel)); }
vec4 box_of(int index) { return scene(u_starts.y + index); }
vec2 size_of(vec4 rect) { return rect.zw - rect.xy; }
vec2 center_of(vec4 rect) { return 0.5 * (rect.xy + rect.zw); }
vec4 shrunk(vec4 rect, vec4 sides) { return rect + vec4(sides.xy, -sides.zw); }
vec4 overlap(vec4 a, vec4 b) { return vec4(max(a.xy, b.xy), min(a.zw, b.zw)); }
vec4 premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }
mat2 rotation(float degrees) {
    float c = cos(radians(degrees)), s = sin(radians(degrees));
    return mat2(c, s, -s, c);
}

// Halves are common, and two sums that should both give one may differ in the last bit.
#define SNAP(value) floor((value) + 0.507)

// Radii are two columns: across, and down.
#define SQUARE mat2x4(0.0)
mat2x4 circular(vec4 radii) { return mat2x4(radii, radii); }

// All scaled down together until neighbours do not overlap.
mat2x4 fitted(mat2x4 radii, vec2 size) {
    vec4 room = size.xxyy / max(vec4(radii[0].xz + radii[0].yw, radii[1].yw + radii[1].zx), 1e-4);
    return radii * clamp(min(min(room.x, room.y), min(room.z, room.w)), 0.0, 1.0);
}

RADII passed(mat2x4 radii, vec2 half_size) {
#ifdef ELLIPSES
    if (radii[0] == radii[1]) return floatBitsToUint(radii[0]) & ~IS_OVAL;
    vec2 unit = RADIUS_STEP(half_size);
    return IS_OVAL | uvec4(min(radii[0] / unit.x + 0.5, 32767.0)) << 16
        | uvec4(min(radii[1] / unit.y + 0.5, 32767.0));
#else
    return radii[0];
#endif
}

#ifdef SHAPES
void place_shape(vec2 origin, float unit) {
    // Turned strips of unequal length would show cracks between them.
    q.bounds = origin.xyxy + unit * shape_strip(q.at, !q.turned, q.strip.xyz);
    q.shape = origin.xyxy + vec4(-1.0, -1.0, 1.0, 1.0);
    q.strip.w = unit;
}
#endif

#ifdef SPRITES

// Here nodes are positions, and boxes are views: an offset, a zoom, and 1 to add colours. A quad's
// entry is a size, negative to flip it, a rotation, and twice its view, plus one if that size
// replaces its record's.
void place(int index) {
    vec4 extra = scene(u_starts.x + index), view = box_of(int(extra.w) >> 1);
    q.color = q.kind == COLOR_GLYPH ? q.tint.aaaa : q.tint;
    q.color.a *= 1.0 - view.w;
#ifdef SHAPES
    if (q.kind == SHAPE) {
        q.rect = vec4(0.0);
        place_shape(view.xy, view.z);
        return;
    }
#endif
    vec4 positions = scene(u_starts.z + (index >> 1));
    q.at = (index & 1) == 0 ? positions.xy : positions.zw;
    if (q.kind != SPRITE) {
        vec2 start = SNAP(q.at) + q.a.xy;
        q.rect = q.shape = q.bounds = vec4(start, start + q.a.zw);
        return;
    }
    vec2 size = (int(extra.w) & 1) == 1 ? extra.xy : q.a.zw;
    q.turned = extra.z != 0.0;
    q.shape = vec4(q.at, q.at + abs(size)) * view.z + view.xyxy;
    if (!q.turned && distance(abs(size) * view.z, q.region.zw) < 0.01) {
        q.shape = SNAP(q.shape.xyxy) + vec4(0.0, 0.0, q.region.zw);  // unscaled art stays sharp
    }
    q.rect = mix(q.shape, q.shape.zwxy, lessThan(size.xyxy, vec4(0.0)));
    q.bounds = q.shape;
#ifdef ROUND
    vec2 extent = size_of(q.shape);
    q.radii = fitted(circular(max(q.b * view.z, -q.b * min(extent.x, extent.y))), extent);
    q.shaped = (q.turned || q.radii != SQUARE) && size.x * size.y != 0.0;
    if (q.shaped) q.bounds = shrunk(q.bounds, vec4(-1.0));
    if (q.turned) {
        q.turn = rotation(extra.z);
        q.shift = center_of(q.shape) - q.turn * center_of(q.shape);
    }
#endif
}

#else

// The columns are listed in scene/scene.py, and scene/resolve.py follows what is done with them.
vec4 node_of(int index, int texel) { return scene(u_starts.z + 11 * index + texel); }

vec4 border_pixels(vec4 widths) {
    return max(floor(widths * u_view.z + 0.01), sign(widths));
}
mat2x4 radii_of(int index, vec2 size) {
    vec4 given = node_of(index, 8);
    mat2x4 radii = circular(max(given * u_view.z, -given * min(size.x, size.y)));
#ifdef ELLIPSES
    vec4 down = node_of(index, 9);
    bvec4 is_oval = notEqual(down, vec4(0.0));
    radii[0] = mix(radii[0], max(given * u_view.z, -given * size.x), is_oval);
    radii[1] = mix(radii[1], max(down * u_view.z, -down * size.y), is_oval);
    // A corner with only one radius is square, though that radius takes part in the fitting.
    return matrixCompMult(fitted(radii, size), circular(step(0.01, min(radii[0], radii[1]))));
#else
    return fitted(radii, size);
#endif
}
// Where two sides differ by no more than `slack`, a circular corner stays circular.
mat2x4 inside_radii(mat2x4 radii, vec4 sides, float slack) {
    vec4 wider = max(sides.xzzx, sides.yyww), across = wider, down = wider;
#ifdef ELLIPSES
    bvec4 differ = greaterThan(abs(sides.xzzx - sides.yyww), vec4(slack));
    across = mix(wider, sides.xzzx, differ);
    down = mix(wider, sides.yyww, differ);
#endif
    return mat2x4(max(radii[0] - across, 0.0), max(radii[1] - down, 0.0));
}
mat2x4 inside_radii(mat2x4 radii, vec4 sides) {
    return inside_radii(radii, sides, ceil(u_view.z));
}
mat2x4 spread_radii(mat2x4 radii, float spread) {
    radii += spread * mat2x4(sign(radii[0]), sign(radii[1]));
    return mat2x4(max(radii[0], 0.0), max(radii[1], 0.0));
}

// From a node's parent to it. Motion is in whole pixels, so that nothing changes size as it moves.
vec2 step_to(int index, vec4 box) {
    vec2 moved = node_of(index, 0).yz + node_of(index, 1).xy;
#ifdef TRANSFORMS
    moved += node_of(index, 2).zw * box.zw;
#endif
    return box.xy * u_view.z + SNAP(moved * u_view.z);
}

#ifdef TRANSFORMS
uniform int u_matrices;  // the first texel of the table that scene/node_effects.py describes, or -1

vec4 matrix_of(int index, int texel) {
#ifdef MATRICES
    if (u_matrices >= 0) return scene(u_matrices + 4 * index + texel);
#endif
    return vec4(0.0);
}

mat2 linear_of(int index) {
    vec4 cells = matrix_of(index, 1);
    return mat2(1.0) + mat2(cells.xy, cells.zw);
}

float zoom_of(int index) {
    vec2 scale = node_of(index, 2).xy;
    return sqrt(abs(scale.x * scale.y * determinant(linear_of(index))));
}

// Applies a node's `transform`, `scale` and `rotate`, all about its `transform_origin`.
void transform(int index, vec4 edges, vec2 size) {
    vec2 scale = node_of(index, 2).xy, origin = center_of(edges);
    mat2 turn = rotation(node_of(index, 1).w) * mat2(scale.x, 0.0, 0.0, scale.y);
#ifdef MATRICES
    vec4 by_size = matrix_of(index, 2) * size.xxyy, from_center = matrix_of(index, 3);
    vec2 moved = (matrix_of(index, 0).zw + by_size.xy + by_size.zw) * u_view.z;
    mat2 linear = linear_of(index);
    origin += from_center.xy * u_view.z + from_center.zw * size_of(edges);
    q.shift = origin + linear * (q.shift - origin) + (linear == mat2(1.0) ? SNAP(moved) : moved);
    q.turn = linear * q.turn;
#endif
    q.shift = origin + turn * (q.shift - origin);
    q.turn = turn * q.turn;
}

bool has_transform(int index) {
    return node_of(index, 1).w != 0.0 || node_of(index, 2).xy != vec2(1.0)
        || matrix_of(index, 0).x != 0.0;
}
#endif

#ifdef MASKS
struct Mask { mat2 turn; vec2 shift; vec2 half_size; mat2x4 radii; } masks[MASK_COUNT];
int mask_count = 0;
mat2 absolute(mat2 m) { return mat2(abs(m[0]), abs(m[1])); }
#endif

#ifdef CLIPS
// `zoom` is how much the clipping node and its ancestors magnify the clip.
void clip_to(vec4 clip, mat2x4 radii, float zoom) {
#ifdef MASKS
    vec2 half_size = max(0.5 * size_of(clip), 0.0);
    vec2 offset = q.shift - center_of(clip);
    vec2 reach = abs(q.turn * center_of(q.bounds) + offset)
        + absolute(q.turn) * (0.5 * size_of(q.bounds)) - half_size;
    vec4 longer = max(radii[0], radii[1]);
    float radius = max(max(longer.x, longer.y), max(longer.z, longer.w));
    bool at_corner = radius > 0.0 && min(reach.x, reach.y) > -radius;
    bool at_edge = q.turned && max(reach.x, reach.y) > -1.0;
    if ((at_corner || at_edge) && mask_count < MASK_COUNT && half_size.x * half_size.y > 0.0) {
        Mask added = Mask(q.turn * zoom, offset * zoom, half_size * zoom, radii * zoom);
        for (int mask = 0; mask < MASK_COUNT; mask++) {  // softpipe errs with a variable index
            if (mask == mask_count) masks[mask] = added;
        }
        mask_count++;
        half_size += float(q.turned) / zoom;
    }
    mat2 back = inverse(q.turn);
    vec2 extent = absolute(back) * half_size * sign(half_size.x * half_size.y);
    clip = -(back * offset).xyxy + vec4(-extent, extent);
#elif defined(TRANSFORMS)
    // With no masks, nothing under a clip is turned, though it may be scaled or mirrored.
    vec2 scale = vec2(q.turn[0].x, q.turn[1].y);
    clip = (clip - q.shift.xyxy) / scale.xyxy;
    clip = mix(clip, clip.zwxy, lessThan(scale.xyxy, vec4(0.0)));
#endif
    q.bounds = overlap(q.bounds, clip);
}

// Applies the clip and then the transform of each node from `index`, which lies at `corner`, up to
// `last`. A node clips its content but not its own box, for which it is `unclipped`. Clips
// count only while the nodes are `in_layer`: the others apply to the layer's picture.
void clip_and_transform(int index, int last, vec2 corner, int unclipped, bool in_layer) {
    float zoom = q.zoom;
    int depth = 0;
    do {
        vec4 box = box_of(index), state = node_of(index, 1);
        vec4 edges = SNAP(vec4(corner, corner + box.zw * u_view.z));
        if (state.z > 0.0 && index != unclipped && in_layer) {
            vec4 sides = border_pixels(node_of(index, 7));
            mat2x4 radii = SQUARE;
#ifdef MASKS
            radii = inside_radii(radii_of(index, size_of(edges)), sides);
#endif
            clip_to(shrunk(edges, sides), radii, zoom);
        }
#ifdef TRANSFORMS
        if (has_transform(index) && !(q.is_picture && index == unclipped)) {
            transform(index, edges, box.zw);
            zoom /= zoom_of(index);
        }
#endif
#ifdef LAYERS
        in_layer = in_layer && index != q.layer;
#endif
        corner -= step_to(index, box);
        index = index == last ? -1 : int(node_of(index, 0).x);
    } while (index >= 0 && ++depth < DEEPEST);
}
#endif

void place_image(vec4 content) {
    vec2 room = size_of(content), natural = abs(q.a.xy) * u_view.z, ratios = room / natural;
    float least = min(ratios.x, ratios.y);
    int fit = int(q.a.z);  // fill, contain, cover, none, scale-down
    vec2 size = fit == 0 ? room
        : natural * (fit == 1 ? least : fit == 2 ? max(ratios.x, ratios.y)
            : fit == 3 ? 1.0 : min(least, 1.0));
    size = SNAP(size);
    vec2 start = content.xy + floor(0.5 * (room - size));
    q.rect = vec4(start, start + size);
    q.shape = overlap(q.rect, content);
    q.rect = mix(q.rect, q.rect.zwxy, lessThan(q.a.xyxy, vec4(0.0)));  // a negative side flips
#ifdef SWEEPS
    // A quad's x is the share of the circle that is hidden, and its y the direction.
    float angle = radians(360.0) * (1.0 - q.at.x);
    if (q.at.x > 0.0) q.detail = vec4(-cos(angle), -sin(angle), q.at.y, q.at.x);
    if (q.at.x >= 1.0) q.opacity = 0.0;
#endif
}

#ifdef GRADIENTS
// A vector that is linear in the point, and so can be interpolated. The place along the gradient is
// its x for a line, its length for rings, and its angle for a cone.
vec2 gradient_at(vec4 gradient, vec4 rect, vec2 point) {
    int form = int(gradient.x);
    vec2 size = size_of(rect), from_center = point - rect.xy - gradient.yz * size;
    if (SHAPE_OF(form) == LINEAR) {
        vec2 along = vec2(sin(radians(gradient.y)), -cos(radians(gradient.y)));
        if (gradient.z > 0.0) along /= size;
        return vec2(0.5 + dot(point - center_of(rect), along) / dot(abs(along), size), 0.0);
    }
    if (SHAPE_OF(form) == CONIC) return rotation(-gradient.w) * from_center;
    bool farthest = (form & FARTHEST) != 0, to_corner = (form & TO_CORNER) != 0;
    vec2 before = abs(gradient.yz) * size, after = abs(1.0 - gradient.yz) * size;
    vec2 radius = farthest ? max(before, after) : min(before, after);
    if (gradient.w > 0.0) radius = size * vec2(1.0, gradient.w);
    else if ((form & CIRCLE) == 0) radius *= to_corner ? sqrt(2.0) : 1.0;
    else if (to_corner) radius = vec2(length(radius));
    else radius = vec2(farthest ? max(radius.x, radius.y) : min(radius.x, radius.y));
    return from_center / max(radius, 1e-3);
}
#endif

#ifdef TILES
// Makes one tile the quad's `rect`, and returns the distance from each to the next.
vec2 place_tile() {
    vec2 room = size_of(q.shape), size = q.b.x > 0.0 ? q.b.xy * u_view.z : room;
    vec2 start = SNAP(q.at * u_view.z), count = floor(room / size + 0.01);
    vec2 tiling = vec2(TILING_OF(int(q.a.x)));
    bvec2 spaced = greaterThan(step(2.0, tiling) * count, vec2(1.0));
    vec2 period = mix(2.0 * (room + size + abs(start)), size, equal(tiling, vec2(1.0)));
    period = mix(period, max((room - size) / max(count - 1.0, 1.0), size), spaced);
    start = q.shape.xy + mix(start, vec2(0.0), spaced);
    q.rect = vec4(start, start + size);
    return period;
}

// The fragment shader finds a point's place in its tile, from 0 to 1, and maps that to a texel.
void pass_tile(vec2 point, vec2 period) {
    vec2 start = q.region.xy, across = vec2(q.region.z, 0.0), down = vec2(0.0, q.region.w);
#ifdef GRADIENTS
    if (SHAPE_OF(int(q.a.x)) != 0) {
        start = gradient_at(q.a, q.rect, q.rect.xy);
        across = gradient_at(q.a, q.rect, q.rect.zy) - start;
        down = gradient_at(q.a, q.rect, q.rect.xw) - start;
    }
#endif
    v_texel = (point - q.rect.xy) / period;
    v_inner = vec4(start, size_of(q.rect) / period);
    v_detail = vec4(across, down);
}
#endif

#ifdef STYLED_BORDERS
// A side with no colour of its own has the node's, which may be animated.
void color_sides(vec4 common_color) {
    vec4 bytes = floor(common_color * 255.0 + 0.5), is_common = step(q.a, vec4(-1.0));
    q.color = max(q.a, is_common * dot(bytes.rgb, vec3(1.0, 256.0, 65536.0)));
    q.detail = q.b + is_common * bytes.a;
}
#endif

#ifdef SHADOWS
void place_shadow(vec4 sides) {
    float spread = q.a.w * u_view.z, sigma = max(0.5 * q.a.z * u_view.z, 0.25);
    if (q.kind == INSET_SHADOW) {
        q.bounds = q.shape = shrunk(q.shape, sides);
        q.radii = inside_radii(q.radii, sides);
        spread = -spread;
    }
    q.inner = shrunk(q.shape, vec4(-SNAP(spread))) + SNAP(q.a.xyxy * u_view.z);
    // Blurring rounds a corner further, which a distance field has to be told.
    mat2x4 radii = spread_radii(q.radii, spread);
    radii = matrixCompMult(radii, radii) + 3.0 * sigma * sigma * step(0.3, sigma);
    q.inner_radii = fitted(mat2x4(sqrt(radii[0]), sqrt(radii[1])), max(size_of(q.inner), 0.0));
    q.detail.x = 1.0 / sigma;
    if (q.kind == SHADOW) q.bounds = shrunk(q.inner, vec4(-ceil(2.8 * sigma)));
}
#endif

#ifdef LAYERS
// By node: its picture's offset from its corner, and its size; where that is in its page, the page
// and the page's height; and the offset of what is drawn into it, which a perspective makes differ.
vec4 layer_texel(int node, int texel) { return scene(u_starts.w + 3 * node + texel); }

// A picture is in the target's own pixels already, so it takes its clips but not their transforms.
void place_picture(int owner, vec2 corner) {
    vec4 area = layer_texel(owner, 0), slot = layer_texel(owner, 1);
    q.rect = vec4(corner + area.xy, corner + area.xy + area.zw);
    q.region = vec4(slot.x, slot.w - slot.y, area.z, -area.w);  // a page's first row is its lowest
    q.head = vec4(COLOR_GLYPH, slot.z, 0.0, 1.0);
    vec4 clip = q.bounds;
    if (clip.x > -FAR) {
        vec2 extent = mat2(abs(q.turn[0]), abs(q.turn[1])) * max(0.5 * size_of(clip), 0.0);
        clip = (q.turn * center_of(clip) + q.shift).xyxy + vec4(-extent, extent);
    }
    q.bounds = overlap(q.rect, clip);
#ifdef MASKS
    for (int mask = 0; mask < MASK_COUNT; mask++) {
        masks[mask].turn *= inverse(q.turn);
        masks[mask].shift -= masks[mask].turn * q.shift;
    }
#endif
    q.turn = mat2(1.0);
    q.shift = vec2(0.0);
}
#endif

void place(int owner) {
    vec2 origin = vec2(0.0), from_first = vec2(0.0), from_layer = vec2(0.0);
    int first = -1, last = -1;  // the innermost and outermost that clip or transform
    int at = owner, depth = 0;
    bool in_layer = true, first_in_layer = true;
    do {
        vec4 link = node_of(at, 0), state = node_of(at, 1);
        if (in_layer && at != q.layer) q.opacity *= clamp(link.w, 0.0, 1.0);
        bool special = state.z > 0.0;
#ifdef TRANSFORMS
        if (has_transform(at) && !(q.is_picture && at == owner)) {
            q.zoom *= zoom_of(at);
            q.turned = q.turned || state.w != 0.0 || matrix_of(at, 0).y != 0.0;
            special = true;
        }
#endif
        if (special && first < 0) {
            first = at;
            from_first = origin;
            first_in_layer = in_layer;
        }
        if (special) last = at;
#ifdef LAYERS
        if (at == q.layer) from_layer = origin;
        in_layer = in_layer && at != q.layer;
#endif
        origin += step_to(at, box_of(at));
        at = int(link.x);
    } while (at >= 0 && ++depth < DEEPEST);

    vec2 size = box_of(owner).zw;
    vec4 exact = vec4(origin, origin + size * u_view.z), edges = SNAP(exact);
    vec4 insets = node_of(owner, 6), content = SNAP(shrunk(exact, insets * u_view.z));
    bool is_glyph = q.kind <= COLOR_GLYPH, is_content = is_glyph;
    vec4 own_color = node_of(owner, q.kind <= IMAGE ? 3 : 4);
#ifdef INKS
    if (own_color.a > 1.5) {  // see `ink_cells` in scene/boxes.py
        int ink = 4 * (int(own_color.a) - 2);
        own_color.a = TEXEL(u_records, ink + 3).x;
        if (!q.tinted && q.kind == GLYPH) q.ink = ink;
    }
#endif
    q.color = q.tinted ? q.tint : q.ink >= 0 ? vec4(1.0) : premultiplied(own_color);
    q.rect = q.shape = q.border_box = edges;
    q.shaped = !is_glyph;
    if (is_glyph) {
        vec2 start = content.xy + SNAP(q.at) + q.a.xy;
        vec4 alignment = node_of(owner, 10);
        float spare = (size.x - insets.x - insets.z - alignment.x) * u_view.z;
        start.x += SNAP(spare * (spare > 0.0 ? alignment.y : alignment.z));
        q.rect = q.shape = vec4(start, start + q.a.zw);
        if (q.kind == COLOR_GLYPH) q.color = q.color.aaaa;
    } else if (q.kind == IMAGE) {
        is_content = q.a.w == 0.0;
        place_image(is_content ? content : edges);
    }
    q.bounds = q.shape;
#ifdef SHAPES
    if (q.kind == SHAPE) place_shape(content.xy, u_view.z);
#endif
    if (q.is_picture) {
        q.bounds = q.shape = vec4(-FAR, -FAR, FAR, FAR);
        q.color = vec4(1.0);
        is_content = false;
    }

#ifdef ROUND
    if (!is_glyph) q.radii = radii_of(owner, size_of(edges));
    if (q.kind == IMAGE && is_content) {
        q.radii = fitted(inside_radii(q.radii, abs(content - edges), FAR), size_of(q.shape));
    }
#endif
#ifdef INNER
    vec4 sides = border_pixels(q.b);
#endif
#ifdef STYLED_BORDERS
    if (q.kind == SIDES) sides = border_pixels(node_of(owner, 7));
#endif
#ifdef BORDERS
    if (q.kind == OUTLINE) {
        float outset = SNAP(q.a.x * u_view.z) + q.a.y * sides.x;
        q.bounds = q.shape = shrunk(edges, vec4(-outset));
        q.radii = spread_radii(q.radii, outset);
        q.color = vec4(0.0);
    }
    if (q.kind == OUTLINE || q.kind == SIDES || (q.kind == BOX && sides != vec4(0.0))) {
        q.detail = q.tinted ? q.tint : premultiplied(node_of(owner, 5));
        q.inner = shrunk(q.shape, sides);
        q.inner_radii = inside_radii(q.radii, sides);
    }
#endif
#ifdef SHADOWS
    if (q.kind >= SHADOW) place_shadow(sides);
#endif
#ifndef EFFECT
    bool has_more = (q.kind == BOX && q.a.x > 0.0) || q.kind == SIDES;
    if (q.color.a + q.detail.a == 0.0 && !has_more) q.opacity = 0.0;
#endif
#ifdef STYLED_BORDERS
    if (q.kind == SIDES) color_sides(node_of(owner, 5));
#endif
#ifdef TILES
    if (q.kind == TILE) q.detail.xy = place_tile();
#endif
    if (any(lessThanEqual(size_of(q.shape), vec2(0.0))) && q.kind != SHADOW) q.opacity = 0.0;

#ifdef TRANSFORMS
    // Leave room for soft edges, except where square neighbours should meet without a seam.
    if (q.zoom < 1e-4) q.opacity = 0.0;
    bool soft = q.turned || (q.zoom != 1.0 && (is_glyph || q.radii != SQUARE));
    if (soft && q.opacity > 0.0) {
        vec2 texel = size_of(q.rect) * sign(q.region.zw) / max(q.region.zw, 1.0);
        q.bounds = shrunk(q.bounds, is_glyph ? -0.5 * texel.xyxy : vec4(-1.0 / q.zoom));
    } else if (q.radii == SQUARE && q.kind < NINE_SLICE && q.detail == vec4(0.0)) {
        q.shaped = false;
    }
#endif
#ifdef CLIPS
    if (first >= 0 && q.opacity > 0.0) {
        clip_and_transform(first, last, origin - from_first, is_content ? -1 : owner,
            first_in_layer);
    }
#endif
#ifdef TRANSFORMS
    // A glyph from scene/sharp_glyphs.py lands on whole pixels while it has the zoom it was made for.
    if (is_glyph && q.b.y > 0.0 && !q.turned && abs(q.a.w * q.zoom - q.region.w) < 0.05) {
        vec2 corner = q.turn * q.rect.xy + q.shift;
        // Only its texels move, within its soft edge, since its bounds have been clipped already.
        q.rect += (q.b.xy * (SNAP(corner) - corner) / vec2(q.turn[0].x, q.turn[1].y)).xyxy;
    }
#endif
#ifdef LAYERS
    if (q.is_picture) place_picture(owner, edges.xy);
    if (q.layer >= 0) {
        vec2 start = SNAP(origin - from_layer) + layer_texel(q.layer, 2).xy;
        q.shift += layer_texel(q.layer, 1).xy - start;
    }
#endif
}

#endif

// Chooses among an image's smaller copies, which scene/placing.py lays out to its right,
// and returns the level of detail to sample at.
float choose_level() {
    vec2 ratios = q.region.zw / max(abs(size_of(q.rect)) * q.zoom, 1e-3);
    bool pixelated = q.head.w > 0.0;
    bool is_ramp = (q.kind == BOX || q.kind == TILE) && SHAPE_OF(int(q.a.x)) != 0;
    bool mapped = q.kind == NINE_SLICE || is_ramp;
    float detail = pixelated || mapped ? 0.0 : log2(max(min(ratios.x, ratios.y), 1.0));
    float level = min(floor(detail + 0.4), q.head.z);
    if (level > 0.0) {
        float share = 1.0 / float(1 << int(level));
        vec2 size = q.region.zw;
        vec2 start = vec2(size.x + 2.0, size.y - floor(2.0 * share * size.y) + 3.0 * level - 3.0);
        q.region = vec4(q.region.xy + start, ceil(size * share));
    }
    bool one_to_one = q.turn == mat2(1.0) && abs(size_of(q.rect)) == q.region.zw && !mapped;
    // Above 0 the sampler blends texels. It then also mixes in that share of the next smaller level,
    // so the least is just over 1/64, which even old GPUs tell from 0.
    return pixelated || one_to_one || (q.region.z == 0.0 && !is_ramp) ? -1.0 : max(detail - 0.3, 0.016);
}

int slot_of(float page) {
    int slot = 0;
    for (int other = 1; other < SLOTS; other++) {
        if (u_pages[other].x == page) slot = other;
    }
    return slot;
}

void main() {
    int index = gl_VertexID >> 2;
    q.layer = -1;
    q.is_picture = false;
    q.ink = -1;
#ifdef SPRITES
    uvec4 quad = TEXEL(u_scene, index);
#else
    // An entry has a quad; its node, or ~node for that node's picture; and 1 + its layer's node.
    ivec4 entry = ivec4(TEXEL(u_scene, u_starts.x + index));
    uvec4 quad = TEXEL(u_scene, entry.x);
    index = entry.y;
#ifdef LAYERS
    q.layer = entry.z - 1;
    q.is_picture = index < 0;
    if (q.is_picture) {
        index = ~index;
        quad = uvec4(0u);
    }
#endif
#endif
    int record = 4 * int(quad.z);
    q.head = TEXEL(u_records, record);
    q.region = TEXEL(u_records, record + 1);
    q.a = TEXEL(u_records, record + 2);
    q.b = TEXEL(u_records, record + 3);
    q.kind = q.is_picture ? COLOR_GLYPH : int(q.head.x);
    q.at = uintBitsToFloat(quad.xy);
    q.tint = premultiplied(vec4(uvec4(quad.w) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0);
    q.tinted = quad.w != 0u;
    q.radii = q.inner_radii = SQUARE;
    q.detail = q.strip = vec4(0.0);
    q.inner = vec4(-FAR, -FAR, FAR, FAR);
    q.opacity = float(q.kind != 0);
    q.zoom = 1.0;
    q.shaped = q.turned = false;
    q.turn = mat2(1.0);
    q.shift = vec2(0.0);

    place(index);
    v_level = choose_level();

    if (q.turn == mat2(1.0)) q.bounds = overlap(q.bounds, vec4(0.0, 0.0, u_view.xy) - q.shift.xyxy);
    bvec2 far_side = bvec2(gl_VertexID & 1, gl_VertexID & 2);
    vec2 point = mix(q.bounds.xy, q.bounds.zw, far_side);
    bool shown = q.opacity > 0.0 && all(lessThan(q.bounds.xy, q.bounds.zw));
    vec2 placed = shown ? (q.turn * point + q.shift) * 2.0 / u_view.xy : vec2(0.0);
    gl_Position = vec4(placed.x - 1.0, (1.0 - placed.y) * u_view.w, 0.0, 1.0);

    vec2 size = size_of(q.rect);
    vec2 density = q.region.zw / (size + vec2(equal(size, vec2(0.0))));
    v_texel = q.region.xy + (point - q.rect.xy) * density;
#ifdef ROUND
    vec2 center = center_of(q.shape);
    v_color = q.color;
    v_point = point - center;
    v_shape = vec4(q.shaped ? 0.5 * size_of(q.shape) : vec2(FAR), q.zoom, q.opacity);
    v_radii = passed(q.radii, 0.5 * size_of(q.shape));
#else
    v_color = q.color * q.opacity;
#endif
#ifdef INNER
    v_inner = vec4(center_of(q.inner) - center, 0.5 * size_of(q.inner));
    v_inner_radii = passed(q.inner_radii, 0.5 * size_of(q.inner));
    v_detail = q.detail;
#endif
#ifdef SLICES
    if (q.kind == NINE_SLICE) {
        float scale = q.a.x * u_view.z;
        vec2 room = size / max((q.b.xy + q.b.zw) * scale, 1e-3);
        v_inner = q.b;
        v_inner_radii = passed(circular(SNAP(q.b * scale * min(min(room.x, room.y), 1.0))), size);
        v_detail.x = q.a.y / scale;
    }
#endif
#ifdef MODES
    int slot = slot_of(q.head.y);
    int kind = q.kind == BOX && q.a.x == 0.0 ? 0 : q.kind;
    v_mode = vec3(slot, kind, u_pages[slot].w);
    v_region = kind == SHAPE ? q.strip : q.region;
#else
    v_texel *= u_pages[0].yz;
#endif
#ifdef GRADIENTS
    if (kind == BOX || (kind == TILE && SHAPE_OF(int(q.a.x)) != 0)) {
        v_texel = gradient_at(q.a, q.rect, point);
        v_mode.z += float(int(q.a.x) << FORM_SHIFT);
        v_region.zw = kind == BOX ? q.at : q.b.zw;
    }
#endif
#ifdef TILES
    if (kind == TILE) pass_tile(point, q.detail.xy);
#endif
#ifdef INKS
    if (q.ink >= 0) {  // a glyph has no use for a shape's point or a border
        vec4 gradient = TEXEL(u_records, q.ink + 2);
        v_point = gradient_at(gradient, q.border_box, point);
        v_mode.z += float(int(gradient.x) << FORM_SHIFT);
        v_region = vec4(TEXEL(u_records, q.ink + 1).xy, TEXEL(u_records, q.ink + 3).zw);
        v_inner.x = float(slot_of(TEXEL(u_records, q.ink).y));
    }
#endif
#ifdef MASKS
    for (int mask = 0; mask < MASK_COUNT; mask++) {
        bool used = mask < mask_count;
        Mask m = masks[mask];
        v_masks[mask] = used ? vec4(m.turn * point + m.shift, m.half_size) : vec4(0, 0, 9, 9);
        v_mask_radii[mask] = used ? passed(m.radii, m.half_size) : RADII(0);
    }
#endif
#ifdef EFFECT
    vec4 whole = q.kind == IMAGE ? vec4(min(q.rect.xy, q.rect.zw), max(q.rect.xy, q.rect.zw)) : q.border_box;
    v_uv = (point - whole.xy) / max(size_of(whole), 1.0);
#endif
}
