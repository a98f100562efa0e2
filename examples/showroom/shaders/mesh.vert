#version 330 core
uniform mat4 u_camera, u_model;
in vec3 a_position, a_normal;
in vec2 a_uv;
out vec3 v_normal;
out vec2 v_uv;

void main() {
    v_normal = transpose(inverse(mat3(u_model))) * a_normal;
    v_uv = a_uv;
    gl_Position = u_camera * u_model * vec4(a_position, 1.0);
}
