// Fills and strokes, from the cells that scene/tessellation.py describes. It comes after
// common.glsl in both stages. Lengths are the path's own units.

#ifdef SHAPES
uniform FLOAT_TABLE u_geometry;

#define ROUNDED -1.0
#define JOINED -2.0
#define UNUSED -3.0

// A cell with a negative rule is a trace, which scene/traces.py describes.
#define TRACE_FILLS(rule) ((int(-rule) & 2) != 0)
#define TRACE_STEPS(rule) ((int(-rule) & 4) != 0)
#define ABSENT 1e29

// Where a trace enters a column, its two extremes there, and where it leaves.
vec4 trace_column(int cell, int column) { return TEXEL(u_geometry, 2 * cell + 2 + column); }

#ifdef VERTEX
// As `shape_strip`, but `found` gets the trace's last column in place of the two slots.
vec4 trace_strip(int cell, int code, bool may_shrink, out vec3 found) {
    vec4 whole = TEXEL(u_geometry, 2 * cell), pen = TEXEL(u_geometry, 2 * cell + 1);
    int count = 2 * (code >> 8), each = max(8, (count + 255) / 256), first = each * (code & 255);
    int beside = int(pen.x / pen.w) + 2;
    vec2 ends = TRACE_FILLS(pen.z) ? pen.yy : vec2(1e30, -1e30);
    for (int at = max(first - beside, 0); at < min(first + each + beside, count); at++) {
        vec4 y = trace_column(cell, at), known = mix(y, vec4(-1e30), greaterThan(y, vec4(ABSENT)));
        ends.x = min(ends.x, min(min(y.x, y.y), min(y.z, y.w)));
        ends.y = max(ends.y, max(max(known.x, known.y), max(known.z, known.w)));
    }
    found = vec3(cell, count - 1, 0.0);
    ends += vec2(-1.0, 1.0) * (pen.x + 1.5 * pen.w);
    if (may_shrink) whole.yw = vec2(max(whole.y, ends.x), min(whole.w, ends.y));
    whole.xz = min(whole.x + vec2(first, first + each) * pen.w, whole.z);
    return whole;
}

// The rectangle of one strip of a cell, shrunk to the pieces that reach into it if `may_shrink`.
// `found` gets the slots of the cell, and of the first and the last of those pieces.
vec4 shape_strip(vec2 quad, bool may_shrink, out vec3 found) {
    int cell = int(quad.x), code = int(quad.y);
    vec4 whole = TEXEL(u_geometry, 2 * cell), pen = TEXEL(u_geometry, 2 * cell + 1);
    if (pen.z < 0.0) return trace_strip(cell, code, may_shrink, found);
    // A fill counts the edges above each pixel, so its strips always stand upright.
    bool lies = pen.z == 0.0 && whole.w - whole.y > whole.z - whole.x;
    if (lies) whole = whole.yxwz;
    vec2 shares = vec2(ivec2(0, 1) + (code & 15)) / float(1 + (code >> 4 & 15));
    vec2 sides = whole.x * (1.0 - shares) + whole.z * shares, ends = vec2(1e30, -1e30);
    found = vec3(quad.x, 1e30, 0.0);
    for (int slot = cell + 1; slot <= cell + (code >> 8); slot++) {
        vec4 line = TEXEL(u_geometry, 2 * slot), how = TEXEL(u_geometry, 2 * slot + 1);
        if (lies) line = line.yxwz;
        if (line.x > line.z) line = line.zwxy;
        float reach = pen.w + pen.x * max(1.0, 1.42 * max(how.z, how.w));
        vec2 part = sides + vec2(-reach, reach) - line.x, span = line.zw - line.xy;
        if (part.x <= span.x && part.y >= 0.0) {
            part = span.x > 0.0 ? clamp(part / span.x, 0.0, 1.0) : vec2(0.0, 1.0);
            part = line.y + part * span.y;
            ends.x = min(ends.x, min(part.x, part.y) - reach);
            ends.y = max(ends.y, max(part.x, part.y) + reach);
            found.yz = vec2(min(found.y, float(slot)), float(slot));
        }
    }
    if (may_shrink || found.z == 0.0) whole.yw = vec2(max(whole.y, ends.x), min(whole.w, ends.y));
    whole.xz = sides;
    return lies ? whole.yxwz : whole;
}

#else
float g_cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

// The share of a pixel that the fill covers. Each edge adds or takes away the area below it.
float g_fill(vec2 point, float pixel, ivec2 slots, float rule) {
    float winding = 0.0;
    for (int slot = slots.x; slot <= slots.y; slot++) {
        vec4 line = (TEXEL(u_geometry, 2 * slot) - point.xyxy) / pixel + 0.5;
        vec2 x = clamp(line.xz, 0.0, 1.0);
        if (x.x == x.y) continue;
        vec2 y = line.y + (x - line.x) * ((line.w - line.y) / (line.z - line.x));
        float low = min(y.x, y.y) - 1e-3, high = max(y.x, y.y) + 1e-3;
        vec2 inside = clamp(vec2(low, high), 0.0, 1.0);
        float below = min(high, 0.0) - min(low, 0.0)
            + (inside.y - inside.x) * (1.0 - 0.5 * (inside.x + inside.y));
        winding += (x.y - x.x) * (high <= 0.0 ? 1.0 : below / max(high - low, 1e-3));
    }
    return rule == 1.0 ? min(abs(winding), 1.0) : abs(winding - 2.0 * floor(0.5 * winding + 0.5));
}

// The signed distance from the stroke's edge, until that is `enough`. A piece answers for what
// lies beside it, for its caps, and for the wedge between it and the next piece.
float g_stroke(vec2 point, float pixel, ivec2 slots, float half_width, float enough) {
    float least = 1e30, overlap = 0.05 * pixel;
    for (int slot = slots.x; slot <= slots.y && least > enough; slot++) {
        vec4 line = TEXEL(u_geometry, 2 * slot), how = TEXEL(u_geometry, 2 * slot + 1);
        if (how.z == UNUSED) continue;
        vec2 span = line.zw - line.xy, from_start = point - line.xy, from_end = point - line.zw;
        vec2 along = span == vec2(0.0) ? vec2(1.0, 0.0) : normalize(span);
        vec2 next = how.xy / max(length(how.xy), 1e-20);
        float before = -dot(from_start, along), past = dot(from_end, along);
        float away = abs(g_cross(from_start, along)) - half_width;
        if (how.z >= 0.0) away = max(away, before - how.z * half_width);
        else if (how.z == JOINED && before > overlap) continue;
        else if (before > 0.0) away = length(from_start) - half_width;
        if (past > overlap && dot(from_end, next) > overlap) continue;
        if (how.w == ROUNDED) {
            if (past > 0.0) away = length(from_end) - half_width;
        } else if (past > overlap || next == vec2(0.0)) {
            vec2 outward = along - next;
            float beyond = dot(from_end, outward) / max(length(outward), 1e-6);
            float beside = abs(g_cross(from_end, next));
            away = max(away, max(beside - half_width, beyond - how.w * half_width));
        }
        least = min(least, away);
    }
    return least;
}

float g_from_line(vec2 start, vec2 end) {
    vec2 span = end - start;
    return length(start + span * clamp(-dot(start, span) / max(dot(span, span), 1e-12), 0.0, 1.0));
}

// A trace runs straight across a column, unless that would miss an extreme or it is of steps.
// Then it goes by way of an upright line in the middle.
float g_trace(vec2 point, float pixel, int cell, int last, vec4 pen) {
    float across = (point.x - TEXEL(u_geometry, 2 * cell).x) / pen.w;
    float half_width = max(pen.x, 0.5 * pixel), least = 1e30;
    float reach = TRACE_FILLS(pen.z) ? 0.0 : (half_width + 0.5 * pixel) / pen.w;
    for (int at = max(int(across - reach), 0); at <= min(int(across + reach), last); at++) {
        vec4 y = trace_column(cell, at) - point.y;
        vec3 x = (float(at) - across + vec3(0.0, 0.5, 1.0)) * pen.w;
        bool enters = y.x < ABSENT, has_points = y.y < ABSENT, leaves = y.w < ABSENT;
        float low = min(y.y, y.z), high = max(y.y, y.z);
        bool is_within = low >= min(y.x, y.w) && high <= max(y.x, y.w) && !TRACE_STEPS(pen.z);
        bool is_straight = enters && leaves && (is_within || !has_points);
        if (!is_straight && !has_points) continue;
        if (TRACE_FILLS(pen.z)) {
            if (is_straight) low = high = 0.5 * (y.x + y.w);
            vec2 ends = vec2(min(low, pen.y - point.y), max(high, pen.y - point.y));
            ends = clamp(ends / pixel, -0.5, 0.5);
            return ends.y - ends.x;
        }
        if (is_straight) {
            least = min(least, g_from_line(vec2(x.x, y.x), vec2(x.z, y.w)));
            continue;
        }
        least = min(least, length(vec2(x.y, clamp(0.0, low, high))));
        if (enters) least = min(least, g_from_line(vec2(x.x, y.x), vec2(x.y, clamp(y.x, low, high))));
        if (leaves) least = min(least, g_from_line(vec2(x.z, y.w), vec2(x.y, clamp(y.w, low, high))));
    }
    return clamp(0.5 + (half_width - least) / pixel, 0.0, 1.0) * pen.x / half_width;
}

// `found` is from `shape_strip`, and `pixel` is the side of one on the screen.
float g_shape(vec2 point, float pixel, vec3 found) {
    vec4 pen = TEXEL(u_geometry, 2 * int(found.x) + 1);
    pixel = min(pixel, 2.0 * pen.w);  // any larger, and it would miss pieces of the next strip
    if (pen.z < 0.0) return g_trace(point, pixel, int(found.x), int(found.y + 0.5), pen);
    float filled = pen.z > 0.0 ? g_fill(point, pixel, ivec2(found.yz), pen.z) : 0.0;
    if (pen.x == 0.0) return filled;
    // A line thinner than a pixel is drawn a pixel wide, and fainter.
    float half_width = max(pen.x, 0.5 * pixel), band = pen.y > 0.0 ? pen.y : 1e30;
    float enough = -0.5 * pixel - pen.y;
    float inside = -g_stroke(point, pixel, ivec2(found.yz), half_width, enough);
    vec2 edges = clamp(0.5 + vec2(inside, inside - band) / pixel, 0.0, 1.0);
    return (edges.x - edges.y) * (1.0 - filled) * pen.x / half_width;
}
#endif
#endif
