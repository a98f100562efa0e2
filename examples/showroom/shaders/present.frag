#version 330 core
// Shows the lit picture, tone mapped, or one part of the G-buffer.
uniform sampler2D u_radiance, u_color_metallic, u_normal_roughness, u_depth;
uniform int u_view;  // in the order of VIEWS in deferred.py
uniform int u_samples;  // of the buffers, along each side of one pixel here
uniform float u_exposure;
out vec4 o_color;

vec3 encoded(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

// Leaves dim colours as they are, so that the terminal keeps its own, and rolls bright ones off to white.
vec3 tone_mapped(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    if (peak < 0.6) return light;
    float kept = 1.0 - 0.16 / (peak - 0.2);
    return mix(vec3(kept), light * kept / peak, 1.0 / (1.0 + 0.2 * (peak - kept)));
}

vec3 shown(ivec2 at) {
    switch (u_view) {
    case 1: return encoded(texelFetch(u_color_metallic, at, 0).rgb);
    case 2: return texelFetch(u_normal_roughness, at, 0).xyz * 0.5 + 0.5;
    case 3: return vec3(texelFetch(u_color_metallic, at, 0).a, texelFetch(u_normal_roughness, at, 0).aa * vec2(1.0, 0.6));
    case 4: return vec3(pow(min(75.0 * (1.0 - texelFetch(u_depth, at, 0).r), 1.0), 2.0));
    }
    return encoded(tone_mapped(u_exposure * texelFetch(u_radiance, at, 0).rgb));
}

void main() {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < u_samples * u_samples; tap++) {
        sum += shown(ivec2(gl_FragCoord.xy) * u_samples + ivec2(tap % u_samples, tap / u_samples));
    }
    o_color = vec4(sum / float(u_samples * u_samples), 1.0);
}
