//! Writes the JavaScript that starts a module in Node. This is the heart of wasm-bindgen's tool, which builds slowly.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else { return Err("give MODULE FOLDER".into()) };
    Ok(wasm_bindgen_cli_support::Bindgen::new().input_path(module).nodejs(true)?.generate(folder)?)
}
