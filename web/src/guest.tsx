// The page for judges, boards and entrants. It is small, for phones on bad Wi-Fi.
import "./ui/base.css";
