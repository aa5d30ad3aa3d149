export function serve(root?: string): void {
  void root;
}
