import { options, render } from 'preact';
import { App } from './app.js';
import { visible } from './format.js';

const spelled = (child: unknown): unknown =>
  typeof child === 'string' ? visible(child) : Array.isArray(child) ? child.map(spelled) : child;

// Every text in the page passes here, so no component can forget it.
options.vnode = ({ props }) => {
  if (props.children) props.children = spelled(props.children) as typeof props.children;
};

render(<App />, document.body.appendChild(Object.assign(document.createElement('div'), { id: 'app' })));
