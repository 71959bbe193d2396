// The build loads an imported `.puz` file as its text.
declare module "*.puz" {
  const text: string;
  export default text;
}
