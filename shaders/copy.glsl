// Shows a kept picture pixel for pixel, wherever the scissor test allows.

#ifdef VERTEX
void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1); }
#else
uniform sampler2D u_picture;
uniform ivec2 u_origin;
out vec4 o_color;
void main() { o_color = texelFetch(u_picture, ivec2(gl_FragCoord.xy) - u_origin, 0); }
#endif
