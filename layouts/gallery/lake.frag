// Mirrors the picture in rippling water.
uniform float ripple;

const float SHORE = 0.62;

vec4 effect(vec4 color, vec2 uv) {
    float depth = max(0.0, uv.y - SHORE) / (1.0 - SHORE);
    float wave = sin(14.0 / (depth + 0.25) + time * 2.5 + uv.x * 3.0) * ripple * depth;
    float height = depth > 0.0 ? 0.85 - depth * 0.65 : uv.y / SHORE * 0.85;
    vec3 seen = image(vec2(0.53 + uv.x * 0.42 + wave * 0.03, height)).rgb;
    vec3 water = mix(seen, vec3(0.1, 0.2, 0.45), 0.3) + wave * 0.04;
    return vec4(depth > 0.0 ? water : seen, color.a);
}
