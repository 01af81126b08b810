// Draws the API's description. Without a validator, Swagger UI asks no other server.

const domNode = document.getElementById("openapi");
SwaggerUIBundle({ domNode, url: domNode.dataset.url, validatorUrl: null, defaultModelsExpandDepth: -1, syntaxHighlight: false });

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();
