/*! cuecard, MIT licence. See THIRD-PARTY-NOTICES.txt for what it includes. */
var Ja=Object.defineProperty;var pi=(r,e)=>{for(var t in e)Ja(r,t,{get:e[t],enumerable:!0})};var $r=globalThis,Sr=$r.ShadowRoot&&($r.ShadyCSS===void 0||$r.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,zn=Symbol(),hi=new WeakMap,zt=class{constructor(e,t,n){if(this._$cssResult$=!0,n!==zn)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=e,this.t=t}get styleSheet(){let e=this.o,t=this.t;if(Sr&&e===void 0){let n=t!==void 0&&t.length===1;n&&(e=hi.get(t)),e===void 0&&((this.o=e=new CSSStyleSheet).replaceSync(this.cssText),n&&hi.set(t,e))}return e}toString(){return this.cssText}},Ar=r=>new zt(typeof r=="string"?r:r+"",void 0,zn),O=(r,...e)=>{let t=r.length===1?r[0]:e.reduce((n,s,i)=>n+(o=>{if(o._$cssResult$===!0)return o.cssText;if(typeof o=="number")return o;throw Error("Value passed to 'css' function must be a 'css' function result: "+o+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(s)+r[i+1],r[0]);return new zt(t,r,zn)},fi=(r,e)=>{if(Sr)r.adoptedStyleSheets=e.map(t=>t instanceof CSSStyleSheet?t:t.styleSheet);else for(let t of e){let n=document.createElement("style"),s=$r.litNonce;s!==void 0&&n.setAttribute("nonce",s),n.textContent=t.cssText,r.appendChild(n)}},Bn=Sr?r=>r:r=>r instanceof CSSStyleSheet?(e=>{let t="";for(let n of e.cssRules)t+=n.cssText;return Ar(t)})(r):r;var{is:Ga,defineProperty:Ka,getOwnPropertyDescriptor:Za,getOwnPropertyNames:Qa,getOwnPropertySymbols:Ya,getPrototypeOf:Xa}=Object,Tr=globalThis,gi=Tr.trustedTypes,el=gi?gi.emptyScript:"",tl=Tr.reactiveElementPolyfillSupport,Bt=(r,e)=>r,Hn={toAttribute(r,e){switch(e){case Boolean:r=r?el:null;break;case Object:case Array:r=r==null?r:JSON.stringify(r)}return r},fromAttribute(r,e){let t=r;switch(e){case Boolean:t=r!==null;break;case Number:t=r===null?null:Number(r);break;case Object:case Array:try{t=JSON.parse(r)}catch{t=null}}return t}},xi=(r,e)=>!Ga(r,e),mi={attribute:!0,type:String,converter:Hn,reflect:!1,useDefault:!1,hasChanged:xi};Symbol.metadata??=Symbol("metadata"),Tr.litPropertyMetadata??=new WeakMap;var Ce=class extends HTMLElement{static addInitializer(e){this._$Ei(),(this.l??=[]).push(e)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(e,t=mi){if(t.state&&(t.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(e)&&((t=Object.create(t)).wrapped=!0),this.elementProperties.set(e,t),!t.noAccessor){let n=Symbol(),s=this.getPropertyDescriptor(e,n,t);s!==void 0&&Ka(this.prototype,e,s)}}static getPropertyDescriptor(e,t,n){let{get:s,set:i}=Za(this.prototype,e)??{get(){return this[t]},set(o){this[t]=o}};return{get:s,set(o){let a=s?.call(this);i?.call(this,o),this.requestUpdate(e,a,n)},configurable:!0,enumerable:!0}}static getPropertyOptions(e){return this.elementProperties.get(e)??mi}static _$Ei(){if(this.hasOwnProperty(Bt("elementProperties")))return;let e=Xa(this);e.finalize(),e.l!==void 0&&(this.l=[...e.l]),this.elementProperties=new Map(e.elementProperties)}static finalize(){if(this.hasOwnProperty(Bt("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(Bt("properties"))){let t=this.properties,n=[...Qa(t),...Ya(t)];for(let s of n)this.createProperty(s,t[s])}let e=this[Symbol.metadata];if(e!==null){let t=litPropertyMetadata.get(e);if(t!==void 0)for(let[n,s]of t)this.elementProperties.set(n,s)}this._$Eh=new Map;for(let[t,n]of this.elementProperties){let s=this._$Eu(t,n);s!==void 0&&this._$Eh.set(s,t)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(e){let t=[];if(Array.isArray(e)){let n=new Set(e.flat(1/0).reverse());for(let s of n)t.unshift(Bn(s))}else e!==void 0&&t.push(Bn(e));return t}static _$Eu(e,t){let n=t.attribute;return n===!1?void 0:typeof n=="string"?n:typeof e=="string"?e.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(e=>this.enableUpdating=e),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(e=>e(this))}addController(e){(this._$EO??=new Set).add(e),this.renderRoot!==void 0&&this.isConnected&&e.hostConnected?.()}removeController(e){this._$EO?.delete(e)}_$E_(){let e=new Map,t=this.constructor.elementProperties;for(let n of t.keys())this.hasOwnProperty(n)&&(e.set(n,this[n]),delete this[n]);e.size>0&&(this._$Ep=e)}createRenderRoot(){let e=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return fi(e,this.constructor.elementStyles),e}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(e=>e.hostConnected?.())}enableUpdating(e){}disconnectedCallback(){this._$EO?.forEach(e=>e.hostDisconnected?.())}attributeChangedCallback(e,t,n){this._$AK(e,n)}_$ET(e,t){let n=this.constructor.elementProperties.get(e),s=this.constructor._$Eu(e,n);if(s!==void 0&&n.reflect===!0){let i=(n.converter?.toAttribute!==void 0?n.converter:Hn).toAttribute(t,n.type);this._$Em=e,i==null?this.removeAttribute(s):this.setAttribute(s,i),this._$Em=null}}_$AK(e,t){let n=this.constructor,s=n._$Eh.get(e);if(s!==void 0&&this._$Em!==s){let i=n.getPropertyOptions(s),o=typeof i.converter=="function"?{fromAttribute:i.converter}:i.converter?.fromAttribute!==void 0?i.converter:Hn;this._$Em=s;let a=o.fromAttribute(t,i.type);this[s]=a??this._$Ej?.get(s)??a,this._$Em=null}}requestUpdate(e,t,n,s=!1,i){if(e!==void 0){let o=this.constructor;if(s===!1&&(i=this[e]),n??=o.getPropertyOptions(e),!((n.hasChanged??xi)(i,t)||n.useDefault&&n.reflect&&i===this._$Ej?.get(e)&&!this.hasAttribute(o._$Eu(e,n))))return;this.C(e,t,n)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(e,t,{useDefault:n,reflect:s,wrapped:i},o){n&&!(this._$Ej??=new Map).has(e)&&(this._$Ej.set(e,o??t??this[e]),i!==!0||o!==void 0)||(this._$AL.has(e)||(this.hasUpdated||n||(t=void 0),this._$AL.set(e,t)),s===!0&&this._$Em!==e&&(this._$Eq??=new Set).add(e))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(t){Promise.reject(t)}let e=this.scheduleUpdate();return e!=null&&await e,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[s,i]of this._$Ep)this[s]=i;this._$Ep=void 0}let n=this.constructor.elementProperties;if(n.size>0)for(let[s,i]of n){let{wrapped:o}=i,a=this[s];o!==!0||this._$AL.has(s)||a===void 0||this.C(s,void 0,i,a)}}let e=!1,t=this._$AL;try{e=this.shouldUpdate(t),e?(this.willUpdate(t),this._$EO?.forEach(n=>n.hostUpdate?.()),this.update(t)):this._$EM()}catch(n){throw e=!1,this._$EM(),n}e&&this._$AE(t)}willUpdate(e){}_$AE(e){this._$EO?.forEach(t=>t.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(e)),this.updated(e)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(e){return!0}update(e){this._$Eq&&=this._$Eq.forEach(t=>this._$ET(t,this[t])),this._$EM()}updated(e){}firstUpdated(e){}};Ce.elementStyles=[],Ce.shadowRootOptions={mode:"open"},Ce[Bt("elementProperties")]=new Map,Ce[Bt("finalized")]=new Map,tl?.({ReactiveElement:Ce}),(Tr.reactiveElementVersions??=[]).push("2.1.2");var Vn=globalThis,bi=r=>r,_r=Vn.trustedTypes,wi=_r?_r.createPolicy("lit-html",{createHTML:r=>r}):void 0,Wn="$lit$",Re=`lit$${Math.random().toFixed(9).slice(2)}$`,Jn="?"+Re,rl=`<${Jn}>`,Ze=document,Ft=()=>Ze.createComment(""),Vt=r=>r===null||typeof r!="object"&&typeof r!="function",Gn=Array.isArray,Ai=r=>Gn(r)||typeof r?.[Symbol.iterator]=="function",Fn=`[ 	
\f\r]`,Ht=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,yi=/-->/g,vi=/>/g,Ge=RegExp(`>|${Fn}(?:([^\\s"'>=/]+)(${Fn}*=${Fn}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),ki=/'/g,$i=/"/g,Ti=/^(?:script|style|textarea|title)$/i,Kn=r=>(e,...t)=>({_$litType$:r,strings:e,values:t}),p=Kn(1),Lu=Kn(2),qu=Kn(3),F=Symbol.for("lit-noChange"),g=Symbol.for("lit-nothing"),Si=new WeakMap,Ke=Ze.createTreeWalker(Ze,129);function _i(r,e){if(!Gn(r)||!r.hasOwnProperty("raw"))throw Error("invalid template strings array");return wi!==void 0?wi.createHTML(e):e}var Ei=(r,e)=>{let t=r.length-1,n=[],s,i=e===2?"<svg>":e===3?"<math>":"",o=Ht;for(let a=0;a<t;a++){let l=r[a],d,u,c=-1,m=0;for(;m<l.length&&(o.lastIndex=m,u=o.exec(l),u!==null);)m=o.lastIndex,o===Ht?u[1]==="!--"?o=yi:u[1]!==void 0?o=vi:u[2]!==void 0?(Ti.test(u[2])&&(s=RegExp("</"+u[2],"g")),o=Ge):u[3]!==void 0&&(o=Ge):o===Ge?u[0]===">"?(o=s??Ht,c=-1):u[1]===void 0?c=-2:(c=o.lastIndex-u[2].length,d=u[1],o=u[3]===void 0?Ge:u[3]==='"'?$i:ki):o===$i||o===ki?o=Ge:o===yi||o===vi?o=Ht:(o=Ge,s=void 0);let f=o===Ge&&r[a+1].startsWith("/>")?" ":"";i+=o===Ht?l+rl:c>=0?(n.push(d),l.slice(0,c)+Wn+l.slice(c)+Re+f):l+Re+(c===-2?a:f)}return[_i(r,i+(r[t]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),n]},Wt=class r{constructor({strings:e,_$litType$:t},n){let s;this.parts=[];let i=0,o=0,a=e.length-1,l=this.parts,[d,u]=Ei(e,t);if(this.el=r.createElement(d,n),Ke.currentNode=this.el.content,t===2||t===3){let c=this.el.content.firstChild;c.replaceWith(...c.childNodes)}for(;(s=Ke.nextNode())!==null&&l.length<a;){if(s.nodeType===1){if(s.hasAttributes())for(let c of s.getAttributeNames())if(c.endsWith(Wn)){let m=u[o++],f=s.getAttribute(c).split(Re),x=/([.?@])?(.*)/.exec(m);l.push({type:1,index:i,name:x[2],strings:f,ctor:x[1]==="."?Cr:x[1]==="?"?Rr:x[1]==="@"?Ir:Ye}),s.removeAttribute(c)}else c.startsWith(Re)&&(l.push({type:6,index:i}),s.removeAttribute(c));if(Ti.test(s.tagName)){let c=s.textContent.split(Re),m=c.length-1;if(m>0){s.textContent=_r?_r.emptyScript:"";for(let f=0;f<m;f++)s.append(c[f],Ft()),Ke.nextNode(),l.push({type:2,index:++i});s.append(c[m],Ft())}}}else if(s.nodeType===8)if(s.data===Jn)l.push({type:2,index:i});else{let c=-1;for(;(c=s.data.indexOf(Re,c+1))!==-1;)l.push({type:7,index:i}),c+=Re.length-1}i++}}static createElement(e,t){let n=Ze.createElement("template");return n.innerHTML=e,n}};function Qe(r,e,t=r,n){if(e===F)return e;let s=n!==void 0?t._$Co?.[n]:t._$Cl,i=Vt(e)?void 0:e._$litDirective$;return s?.constructor!==i&&(s?._$AO?.(!1),i===void 0?s=void 0:(s=new i(r),s._$AT(r,t,n)),n!==void 0?(t._$Co??=[])[n]=s:t._$Cl=s),s!==void 0&&(e=Qe(r,s._$AS(r,e.values),s,n)),e}var Er=class{constructor(e,t){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=t}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:t},parts:n}=this._$AD,s=(e?.creationScope??Ze).importNode(t,!0);Ke.currentNode=s;let i=Ke.nextNode(),o=0,a=0,l=n[0];for(;l!==void 0;){if(o===l.index){let d;l.type===2?d=new bt(i,i.nextSibling,this,e):l.type===1?d=new l.ctor(i,l.name,l.strings,this,e):l.type===6&&(d=new Pr(i,this,e)),this._$AV.push(d),l=n[++a]}o!==l?.index&&(i=Ke.nextNode(),o++)}return Ke.currentNode=Ze,s}p(e){let t=0;for(let n of this._$AV)n!==void 0&&(n.strings!==void 0?(n._$AI(e,n,t),t+=n.strings.length-2):n._$AI(e[t])),t++}},bt=class r{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,t,n,s){this.type=2,this._$AH=g,this._$AN=void 0,this._$AA=e,this._$AB=t,this._$AM=n,this.options=s,this._$Cv=s?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,t=this._$AM;return t!==void 0&&e?.nodeType===11&&(e=t.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,t=this){e=Qe(this,e,t),Vt(e)?e===g||e==null||e===""?(this._$AH!==g&&this._$AR(),this._$AH=g):e!==this._$AH&&e!==F&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):Ai(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==g&&Vt(this._$AH)?this._$AA.nextSibling.data=e:this.T(Ze.createTextNode(e)),this._$AH=e}$(e){let{values:t,_$litType$:n}=e,s=typeof n=="number"?this._$AC(e):(n.el===void 0&&(n.el=Wt.createElement(_i(n.h,n.h[0]),this.options)),n);if(this._$AH?._$AD===s)this._$AH.p(t);else{let i=new Er(s,this),o=i.u(this.options);i.p(t),this.T(o),this._$AH=i}}_$AC(e){let t=Si.get(e.strings);return t===void 0&&Si.set(e.strings,t=new Wt(e)),t}k(e){Gn(this._$AH)||(this._$AH=[],this._$AR());let t=this._$AH,n,s=0;for(let i of e)s===t.length?t.push(n=new r(this.O(Ft()),this.O(Ft()),this,this.options)):n=t[s],n._$AI(i),s++;s<t.length&&(this._$AR(n&&n._$AB.nextSibling,s),t.length=s)}_$AR(e=this._$AA.nextSibling,t){for(this._$AP?.(!1,!0,t);e!==this._$AB;){let n=bi(e).nextSibling;bi(e).remove(),e=n}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},Ye=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,t,n,s,i){this.type=1,this._$AH=g,this._$AN=void 0,this.element=e,this.name=t,this._$AM=s,this.options=i,n.length>2||n[0]!==""||n[1]!==""?(this._$AH=Array(n.length-1).fill(new String),this.strings=n):this._$AH=g}_$AI(e,t=this,n,s){let i=this.strings,o=!1;if(i===void 0)e=Qe(this,e,t,0),o=!Vt(e)||e!==this._$AH&&e!==F,o&&(this._$AH=e);else{let a=e,l,d;for(e=i[0],l=0;l<i.length-1;l++)d=Qe(this,a[n+l],t,l),d===F&&(d=this._$AH[l]),o||=!Vt(d)||d!==this._$AH[l],d===g?e=g:e!==g&&(e+=(d??"")+i[l+1]),this._$AH[l]=d}o&&!s&&this.j(e)}j(e){e===g?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},Cr=class extends Ye{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===g?void 0:e}},Rr=class extends Ye{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==g)}},Ir=class extends Ye{constructor(e,t,n,s,i){super(e,t,n,s,i),this.type=5}_$AI(e,t=this){if((e=Qe(this,e,t,0)??g)===F)return;let n=this._$AH,s=e===g&&n!==g||e.capture!==n.capture||e.once!==n.once||e.passive!==n.passive,i=e!==g&&(n===g||s);s&&this.element.removeEventListener(this.name,this,n),i&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},Pr=class{constructor(e,t,n){this.element=e,this.type=6,this._$AN=void 0,this._$AM=t,this.options=n}get _$AU(){return this._$AM._$AU}_$AI(e){Qe(this,e)}},Ci={M:Wn,P:Re,A:Jn,C:1,L:Ei,R:Er,D:Ai,V:Qe,I:bt,H:Ye,N:Rr,U:Ir,B:Cr,F:Pr},nl=Vn.litHtmlPolyfillSupport;nl?.(Wt,bt),(Vn.litHtmlVersions??=[]).push("3.3.3");var Ri=(r,e,t)=>{let n=t?.renderBefore??e,s=n._$litPart$;if(s===void 0){let i=t?.renderBefore??null;n._$litPart$=s=new bt(e.insertBefore(Ft(),i),i,void 0,t??{})}return s._$AI(r),s};var Zn=globalThis,W=class extends Ce{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let e=super.createRenderRoot();return this.renderOptions.renderBefore??=e.firstChild,e}update(e){let t=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(e),this._$Do=Ri(t,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return F}};W._$litElement$=!0,W.finalized=!0,Zn.litElementHydrateSupport?.({LitElement:W});var sl=Zn.litElementPolyfillSupport;sl?.({LitElement:W});(Zn.litElementVersions??=[]).push("4.2.2");var ue={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},re=r=>(...e)=>({_$litDirective$:r,values:e}),oe=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,t,n){this._$Ct=e,this._$AM=t,this._$Ci=n}_$AS(e,t){return this.update(e,t)}update(e,t){return this.render(...t)}};var Qn=re(class extends oe{constructor(r){if(super(r),r.type!==ue.ATTRIBUTE||r.name!=="class"||r.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(r){return" "+Object.keys(r).filter(e=>r[e]).join(" ")+" "}update(r,[e]){if(this.st===void 0){this.st=new Set,r.strings!==void 0&&(this.nt=new Set(r.strings.join(" ").split(/\s/).filter(n=>n!=="")));for(let n in e)e[n]&&!this.nt?.has(n)&&this.st.add(n);return this.render(e)}let t=r.element.classList;for(let n of this.st)n in e||(t.remove(n),this.st.delete(n));for(let n in e){let s=!!e[n];s===this.st.has(n)||this.nt?.has(n)||(s?(t.add(n),this.st.add(n)):(t.remove(n),this.st.delete(n)))}return F}});var{I:il}=Ci,Ii=r=>r;var Or=r=>r.strings===void 0,Pi=()=>document.createComment(""),wt=(r,e,t)=>{let n=r._$AA.parentNode,s=e===void 0?r._$AB:e._$AA;if(t===void 0){let i=n.insertBefore(Pi(),s),o=n.insertBefore(Pi(),s);t=new il(i,o,r,r.options)}else{let i=t._$AB.nextSibling,o=t._$AM,a=o!==r;if(a){let l;t._$AQ?.(r),t._$AM=r,t._$AP!==void 0&&(l=r._$AU)!==o._$AU&&t._$AP(l)}if(i!==s||a){let l=t._$AA;for(;l!==i;){let d=Ii(l).nextSibling;Ii(n).insertBefore(l,s),l=d}}}return t},qe=(r,e,t=r)=>(r._$AI(e,t),r),ol={},yt=(r,e=ol)=>r._$AH=e,Oi=r=>r._$AH,Mr=r=>{r._$AR(),r._$AA.remove()};var Jt=re(class extends oe{constructor(){super(...arguments),this.key=g}render(r,e){return this.key=r,e}update(r,[e,t]){return e!==this.key&&(yt(r),this.key=e),t}});var Mi=(r,e,t)=>{let n=new Map;for(let s=e;s<=t;s++)n.set(r[s],s);return n},$e=re(class extends oe{constructor(r){if(super(r),r.type!==ue.CHILD)throw Error("repeat() can only be used in text expressions")}dt(r,e,t){let n;t===void 0?t=e:e!==void 0&&(n=e);let s=[],i=[],o=0;for(let a of r)s[o]=n?n(a,o):o,i[o]=t(a,o),o++;return{values:i,keys:s}}render(r,e,t){return this.dt(r,e,t).values}update(r,[e,t,n]){let s=Oi(r),{values:i,keys:o}=this.dt(e,t,n);if(!Array.isArray(s))return this.ut=o,i;let a=this.ut??=[],l=[],d,u,c=0,m=s.length-1,f=0,x=i.length-1;for(;c<=m&&f<=x;)if(s[c]===null)c++;else if(s[m]===null)m--;else if(a[c]===o[f])l[f]=qe(s[c],i[f]),c++,f++;else if(a[m]===o[x])l[x]=qe(s[m],i[x]),m--,x--;else if(a[c]===o[x])l[x]=qe(s[c],i[x]),wt(r,l[x+1],s[c]),c++,x--;else if(a[m]===o[f])l[f]=qe(s[m],i[f]),wt(r,s[c],s[m]),m--,f++;else if(d===void 0&&(d=Mi(o,f,x),u=Mi(a,c,m)),d.has(a[c]))if(d.has(a[m])){let v=u.get(o[f]),h=v!==void 0?s[v]:null;if(h===null){let w=wt(r,s[c]);qe(w,i[f]),l[f]=w}else l[f]=qe(h,i[f]),wt(r,s[c],h),s[v]=null;f++}else Mr(s[m]),m--;else Mr(s[c]),c++;for(;f<=x;){let v=wt(r,l[x+1]);qe(v,i[f]),l[f++]=v}for(;c<=m;){let v=s[c++];v!==null&&Mr(v)}return this.ut=o,yt(r,l),F}});function Li(r,e){let t=new Map,n=e;for(let s of r){let i=new Map;for(let o of n){let a=o.forkedAt===s?o.via:s;o.updatedAt>=(i.get(a)?.updatedAt??"")&&i.set(a,o)}if(i.size>1){let o=Array.from(i.values(),a=>a.id);t.set(s,{branches:o,shown:[...i.keys()].indexOf(s)})}n=n.filter(o=>o.forkedAt!==s)}return t}function vt(r){let e=Math.min(250*2**r,4e3)*(.5+Math.random()/2);return new Promise(t=>setTimeout(t,e))}function Ie(){let r=crypto.getRandomValues(new Uint8Array(16));return Array.from(r,e=>e.toString(16).padStart(2,"0")).join("")}function Yn(r){return typeof r=="string"?[{type:"text",text:r}]:r}function Ne(r){return Yn(r).flatMap(e=>e.text??[]).join(`
`)}function Gt(r){return Yn(r).filter(e=>e.type!=="text")}function Lr(r,e){return e.length?[...r?Yn(r):[],...e]:r}var Xe=class extends Error{constructor(e,t){super(t),this.status=e}},et=class extends Error{};function je(r,e){return r instanceof Xe&&r.status===e}function tt(r){return!(r instanceof Xe)||r.status>=500||[408,429].includes(r.status)}var qr=class{constructor(e,t){this.stored=!0;this.operatorKey="";this.base=e.replace(/(^|\/)agui\/?$/,"$1").replace(/([^/])$/,"$1/"),this.#e=t}#e;async headers(){let{headers:e,token:t}=this.#e.credentials(),n=new Headers(typeof e=="function"?await e():e);return t&&n.set("Authorization",`Bearer ${t}`),n}async userTag(){return(await(await this.#t("GET","user-tag",{anyUser:!0})).json()).tag}run(e,t,n){return this.#t("POST","agui",{body:e,after:n,signal:t})}events(e,t,n,s){let i=new URLSearchParams({branch:t});return this.#t("GET",`${Kt(e)}/events?${i}`,{after:s,signal:n})}async threads(e,t){let n=new URLSearchParams({cursor:e});for(let s of t.length?t:[""])n.append("known",s);return(await this.#t("GET",`threads?${n}`)).json()}async thread(e,t=""){return(await this.#t("GET",`${Kt(e)}?${new URLSearchParams({branch:t})}`)).json()}async cancel(e){await this.#t("POST",`${Kt(e)}/cancel`)}async rename(e,t){return(await this.#t("PATCH",Kt(e),{body:{title:t}})).json()}async delete(e){await this.#t("DELETE",Kt(e))}async probe(){await this.thread(Ie()).catch(e=>this.stored=!je(e,403))}async#t(e,t,n={}){let s=n.anyUser?"":this.#e.tag();s&&(t+=`${t.includes("?")?"&":"?"}userTag=${s}`);let i=await this.headers();this.operatorKey&&i.set("Cuecard-Operator-Key",this.operatorKey),n.body&&i.set("Content-Type","application/json"),n.after&&i.set("Last-Event-ID",n.after);let o={method:e,headers:i,body:JSON.stringify(n.body),signal:n.signal},a=await fetch(this.base+t,o).catch(c=>{throw new et("The server could not be reached.",{cause:c})});if(a.ok)return this.unauthorized=void 0,a;let l=(await a.json().catch(()=>null))?.detail,d=`HTTP ${a.status} ${a.statusText}`.trim(),u=typeof l=="string"?l:d;if(a.status===401){let c=/^bearer/i.test(a.headers.get("WWW-Authenticate")??"");this.unauthorized=c&&!i.has("Authorization")?"":u}throw a.status===412&&this.#e.mismatch(),new Xe(a.status,u)}};function Kt(r){return`threads/${encodeURIComponent(r)}`}var qi=JSON;function kt(r){return/\d{16}/.test(r)?JSON.parse(r,(e,t,{source:n=""}={})=>/^-?\d+$/.test(n)&&!Number.isSafeInteger(t)?qi.rawJSON(n):t):JSON.parse(r)}function Nr(r){return qi.isRawJSON?.(r)??!1}var al=45e3;async function*jr(r){let e,t=[];for await(let n of dl(r)){let[,s,i=""]=/^(id|data): ?(.*)$/s.exec(n)??[];if(s==="id")e=i;else if(s==="data")t.push(i);else if(!n){let o=t.length?ll(t.join(`
`)):void 0;typeof o?.type=="string"&&(yield{id:e,event:o}),[e,t]=[void 0,[]]}}}function ll(r){try{let e=JSON.parse(r);return e.metadata?.approval?.editedArgs?kt(r):e}catch{return}}async function*dl(r){let e=r.body.pipeThrough(new TextDecoderStream).getReader(),t=()=>e.cancel().catch(()=>{}),n="";try{for(;;){let s=setTimeout(t,al),{done:i,value:o}=await e.read().finally(()=>clearTimeout(s));if(i)return;let a=o.split(`
`);a[0]=n+a[0],n=a.pop();for(let l of a)yield l.endsWith("\r")?l.slice(0,-1):l}}finally{t()}}async function Ni(r,e){let t,n=!1,s;for(let i=0;!r.signal.aborted;i++,e=void 0){try{e??=jr(await r.open(t)),r.online(!0);for await(let o of e){if(r.signal.aborted)return;let{type:a,code:l}=o.event;if(o.id&&([t,i]=[o.id,0]),n=a==="RUN_FINISHED"||a==="RUN_ERROR"&&l!=="interrupted",a==="RUN_ERROR"&&!n){o.id&&(s=o);continue}s&&r.take(s),s=void 0,r.take(o)}if(n)return}catch(o){if(!tt(o))throw o}if(r.signal.aborted)return;r.online(!1),await vt(i)}}function ji(r){return r.map(({name:e,description:t,parameters:n={type:"object",properties:{}}})=>({name:e,description:t,parameters:n}))}async function Di(r,e,t){let n={id:Ie(),role:"tool",toolCallId:e};try{let s=await r.handler(t);return{...n,content:typeof s=="string"?s:JSON.stringify(s)??""}}catch(s){return{...n,content:"",error:s instanceof Error&&s.message||String(s)}}}var Xn={};pi(Xn,{JsonPatchError:()=>H,_areEquals:()=>Yt,applyOperation:()=>nt,applyPatch:()=>At,applyReducer:()=>fl,deepClone:()=>pl,getValueByPointer:()=>Br,validate:()=>zi,validator:()=>Hr});var cl=(function(){var r=function(e,t){return r=Object.setPrototypeOf||{__proto__:[]}instanceof Array&&function(n,s){n.__proto__=s}||function(n,s){for(var i in s)s.hasOwnProperty(i)&&(n[i]=s[i])},r(e,t)};return function(e,t){r(e,t);function n(){this.constructor=e}e.prototype=t===null?Object.create(t):(n.prototype=t.prototype,new n)}})(),ul=Object.prototype.hasOwnProperty;function rt(r,e){return ul.call(r,e)}function Ur(r){if(Array.isArray(r)){for(var e=new Array(r.length),t=0;t<e.length;t++)e[t]=""+t;return e}if(Object.keys)return Object.keys(r);var n=[];for(var s in r)rt(r,s)&&n.push(s);return n}function Z(r){switch(typeof r){case"object":return JSON.parse(JSON.stringify(r));case"undefined":return null;default:return r}}function zr(r){for(var e=0,t=r.length,n;e<t;){if(n=r.charCodeAt(e),n>=48&&n<=57){e++;continue}return!1}return!0}function Se(r){return r.indexOf("/")===-1&&r.indexOf("~")===-1?r:r.replace(/~/g,"~0").replace(/\//g,"~1")}function Zt(r){return r.replace(/~1/g,"/").replace(/~0/g,"~")}function Dr(r){if(r===void 0)return!0;if(r){if(Array.isArray(r)){for(var e=0,t=r.length;e<t;e++)if(Dr(r[e]))return!0}else if(typeof r=="object"){for(var n=Ur(r),s=n.length,i=0;i<s;i++)if(Dr(r[n[i]]))return!0}}return!1}function Ui(r,e){var t=[r];for(var n in e){var s=typeof e[n]=="object"?JSON.stringify(e[n],null,2):e[n];typeof s<"u"&&t.push(n+": "+s)}return t.join(`
`)}var Qt=(function(r){cl(e,r);function e(t,n,s,i,o){var a=this.constructor,l=r.call(this,Ui(t,{name:n,index:s,operation:i,tree:o}))||this;return l.name=n,l.index=s,l.operation=i,l.tree=o,Object.setPrototypeOf(l,a.prototype),l.message=Ui(t,{name:n,index:s,operation:i,tree:o}),l}return e})(Error);var H=Qt,pl=Z;function $t(r,e,t){return t?r[e]:void 0}var St={add:function(r,e,t){return r[e]=this.value,{newDocument:t}},remove:function(r,e,t,n){var s=$t(r,e,n);return delete r[e],{newDocument:t,removed:s}},replace:function(r,e,t,n){var s=$t(r,e,n);return r[e]=this.value,{newDocument:t,removed:s}},move:function(r,e,t,n,s){var i=Br(t,this.path,s);i&&(i=Z(i));var o=nt(t,{op:"remove",path:this.from},!1,!0,s).removed;return nt(t,{op:"add",path:this.path,value:o},!1,!0,s),{newDocument:t,removed:i}},copy:function(r,e,t,n,s){var i=Br(t,this.from,s);return nt(t,{op:"add",path:this.path,value:Z(i)},!1,!0,s),{newDocument:t}},test:function(r,e,t,n){return{newDocument:t,test:Yt($t(r,e,n),this.value)}},_get:function(r,e,t,n){return this.value=$t(r,e,n),{newDocument:t}}},hl={add:function(r,e,t){return zr(e)?r.splice(e,0,this.value):r[e]=this.value,{newDocument:t,index:e}},remove:function(r,e,t){var n=r.splice(e,1);return{newDocument:t,removed:n[0]}},replace:function(r,e,t,n){var s=$t(r,e,n);return r[e]=this.value,{newDocument:t,removed:s}},move:St.move,copy:St.copy,test:St.test,_get:St._get};function Br(r,e,t){if(t===void 0&&(t=!0),e=="")return r;var n={op:"_get",path:e};return nt(r,n,!1,!0,t),n.value}function nt(r,e,t,n,s,i){if(t===void 0&&(t=!1),n===void 0&&(n=!0),s===void 0&&(s=!0),i===void 0&&(i=0),t&&(typeof t=="function"?t(e,0,r,e.path):Hr(e,0)),e.path===""){var o={newDocument:r};if(e.op==="add")return o.newDocument=e.value,o;if(e.op==="replace")return o.newDocument=e.value,o.removed=r,o;if(e.op==="move"||e.op==="copy")return o.newDocument=Br(r,e.from,s),e.op==="move"&&(o.removed=r),o;if(e.op==="test"){if(o.test=Yt(r,e.value),o.test===!1)throw new H("Test operation failed","TEST_OPERATION_FAILED",i,e,r);return o.newDocument=r,o}else{if(e.op==="remove")return o.removed=r,o.newDocument=null,o;if(e.op==="_get")return e.value=r,o;if(t)throw new H("Operation `op` property is not one of operations defined in RFC-6902","OPERATION_OP_INVALID",i,e,r);return o}}else{n||(r=Z(r));var a=e.path||"",l=a.split("/"),d=r,u=1,c=l.length,m=void 0,f=void 0,x=void 0;for(typeof t=="function"?x=t:x=Hr;;){if(f=l[u],f&&f.indexOf("~")!=-1&&(f=Zt(f)),s&&(f=="__proto__"||f=="prototype"&&u>0&&l[u-1]=="constructor"))throw new TypeError("JSON-Patch: modifying `__proto__` or `constructor/prototype` prop is banned for security reasons, if this was on purpose, please set `banPrototypeModifications` flag false and pass it to this function. More info in fast-json-patch README");var v=!s||d==null||rt(d,f);if(t&&m===void 0&&(!v||d[f]===void 0?m=l.slice(0,u).join("/"):u==c-1&&(m=e.path),m!==void 0&&x(e,0,r,m)),u++,Array.isArray(d)){if(f==="-")f=d.length;else{if(t&&!zr(f))throw new H("Expected an unsigned base-10 integer value, making the new referenced value the array element with the zero-based index","OPERATION_PATH_ILLEGAL_ARRAY_INDEX",i,e,r);zr(f)&&(f=~~f,v=v||rt(d,f))}if(u>=c){if(t&&e.op==="add"&&f>d.length)throw new H("The specified index MUST NOT be greater than the number of elements in the array","OPERATION_VALUE_OUT_OF_BOUNDS",i,e,r);var o=hl[e.op].call(e,d,f,r,v,s);if(o.test===!1)throw new H("Test operation failed","TEST_OPERATION_FAILED",i,e,r);return o}}else if(u>=c){var o=St[e.op].call(e,d,f,r,v,s);if(o.test===!1)throw new H("Test operation failed","TEST_OPERATION_FAILED",i,e,r);return o}if(!v&&!t&&d!=null&&f in Object(d))throw new TypeError('JSON-Patch: the path goes through "'+f+'", which is inherited, not part of the document. To read or patch through it on purpose, set `banPrototypeModifications` or `banPrototypeAccess` to false. More info in fast-json-patch README');if(d=$t(d,f,v),t&&u<c&&(!d||typeof d!="object"))throw new H("Cannot perform operation at the desired path","OPERATION_PATH_UNRESOLVABLE",i,e,r)}}}function At(r,e,t,n,s){if(n===void 0&&(n=!0),s===void 0&&(s=!0),t&&!Array.isArray(e))throw new H("Patch sequence must be an array","SEQUENCE_NOT_AN_ARRAY");n||(r=Z(r));for(var i=new Array(e.length),o=0,a=e.length;o<a;o++)i[o]=nt(r,e[o],t,!0,s,o),r=i[o].newDocument;return i.newDocument=r,i}function fl(r,e,t){var n=nt(r,e);if(n.test===!1)throw new H("Test operation failed","TEST_OPERATION_FAILED",t,e,r);return n.newDocument}function Hr(r,e,t,n){if(typeof r!="object"||r===null||Array.isArray(r))throw new H("Operation is not an object","OPERATION_NOT_AN_OBJECT",e,r,t);if(St[r.op]){if(typeof r.path!="string")throw new H("Operation `path` property is not a string","OPERATION_PATH_INVALID",e,r,t);if(r.path.indexOf("/")!==0&&r.path.length>0)throw new H('Operation `path` property must start with "/"',"OPERATION_PATH_INVALID",e,r,t);if((r.op==="move"||r.op==="copy")&&typeof r.from!="string")throw new H("Operation `from` property is not present (applicable in `move` and `copy` operations)","OPERATION_FROM_REQUIRED",e,r,t);if((r.op==="add"||r.op==="replace"||r.op==="test")&&r.value===void 0)throw new H("Operation `value` property is not present (applicable in `add`, `replace` and `test` operations)","OPERATION_VALUE_REQUIRED",e,r,t);if((r.op==="add"||r.op==="replace"||r.op==="test")&&Dr(r.value))throw new H("Operation `value` property is not present (applicable in `add`, `replace` and `test` operations)","OPERATION_VALUE_CANNOT_CONTAIN_UNDEFINED",e,r,t);if(t){if(r.op=="add"){var s=r.path.split("/").length,i=n.split("/").length;if(s!==i+1&&s!==i)throw new H("Cannot perform an `add` operation at the desired path","OPERATION_PATH_CANNOT_ADD",e,r,t)}else if(r.op==="replace"||r.op==="remove"||r.op==="_get"){if(r.path!==n)throw new H("Cannot perform the operation at a path that does not exist","OPERATION_PATH_UNRESOLVABLE",e,r,t)}else if(r.op==="move"||r.op==="copy"){var o={op:"_get",path:r.from,value:void 0},a=zi([o],t);if(a&&a.name==="OPERATION_PATH_UNRESOLVABLE")throw new H("Cannot perform the operation from a path that does not exist","OPERATION_FROM_UNRESOLVABLE",e,r,t)}}}else throw new H("Operation `op` property is not one of operations defined in RFC-6902","OPERATION_OP_INVALID",e,r,t)}function zi(r,e,t){try{if(!Array.isArray(r))throw new H("Patch sequence must be an array","SEQUENCE_NOT_AN_ARRAY");if(e)At(Z(e),Z(r),t||!0);else{t=t||Hr;for(var n=0;n<r.length;n++)t(r[n],n,e,void 0)}}catch(s){if(s instanceof H)return s;throw s}}function Yt(r,e){if(r===e)return!0;if(r&&e&&typeof r=="object"&&typeof e=="object"){var t=Array.isArray(r),n=Array.isArray(e),s,i,o;if(t&&n){if(i=r.length,i!=e.length)return!1;for(s=i;s--!==0;)if(!Yt(r[s],e[s]))return!1;return!0}if(t!=n)return!1;var a=Object.keys(r);if(i=a.length,i!==Object.keys(e).length)return!1;for(s=i;s--!==0;)if(!e.hasOwnProperty(a[s]))return!1;for(s=i;s--!==0;)if(o=a[s],!Yt(r[o],e[o]))return!1;return!0}return r!==r&&e!==e}var ns={};pi(ns,{compare:()=>kl,generate:()=>es,observe:()=>vl,unobserve:()=>yl});var ts=new WeakMap,gl=(function(){function r(e){this.observers=new Map,this.obj=e}return r})(),ml=(function(){function r(e,t){this.callback=e,this.observer=t}return r})();function xl(r){return ts.get(r)}function bl(r,e){return r.observers.get(e)}function wl(r,e){r.observers.delete(e.callback)}function yl(r,e){e.unobserve()}function vl(r,e){var t=[],n,s=xl(r);if(!s)s=new gl(r),ts.set(r,s);else{var i=bl(s,e);n=i&&i.observer}if(n)return n;if(n={},s.value=Z(r),e){n.callback=e,n.next=null;var o=function(){es(n)},a=function(){clearTimeout(n.next),n.next=setTimeout(o)};typeof window<"u"&&(window.addEventListener("mouseup",a),window.addEventListener("keyup",a),window.addEventListener("mousedown",a),window.addEventListener("keydown",a),window.addEventListener("change",a))}return n.patches=t,n.object=r,n.unobserve=function(){es(n),clearTimeout(n.next),wl(s,n),typeof window<"u"&&(window.removeEventListener("mouseup",a),window.removeEventListener("keyup",a),window.removeEventListener("mousedown",a),window.removeEventListener("keydown",a),window.removeEventListener("change",a))},s.observers.set(e,new ml(e,n)),n}function es(r,e){e===void 0&&(e=!1);var t=ts.get(r.object);rs(t.value,r.object,r.patches,"",e),r.patches.length&&At(t.value,r.patches);var n=r.patches;return n.length>0&&(r.patches=[],r.callback&&r.callback(n)),n}function rs(r,e,t,n,s){if(e!==r){typeof e.toJSON=="function"&&(e=e.toJSON());for(var i=Ur(e),o=Ur(r),a=!1,l=!1,d=o.length-1;d>=0;d--){var u=o[d],c=r[u];if(rt(e,u)&&!(e[u]===void 0&&c!==void 0&&Array.isArray(e)===!1)){var m=e[u];typeof c=="object"&&c!=null&&typeof m=="object"&&m!=null&&Array.isArray(c)===Array.isArray(m)?rs(c,m,t,n+"/"+Se(u),s):c!==m&&(a=!0,s&&t.push({op:"test",path:n+"/"+Se(u),value:Z(c)}),t.push({op:"replace",path:n+"/"+Se(u),value:Z(m)}))}else Array.isArray(r)===Array.isArray(e)?(s&&t.push({op:"test",path:n+"/"+Se(u),value:Z(c)}),t.push({op:"remove",path:n+"/"+Se(u)}),l=!0):(s&&t.push({op:"test",path:n,value:r}),t.push({op:"replace",path:n,value:e}),a=!0)}if(!(!l&&i.length==o.length))for(var d=0;d<i.length;d++){var u=i[d];!rt(r,u)&&e[u]!==void 0&&t.push({op:"add",path:n+"/"+Se(u),value:Z(e[u])})}}}function kl(r,e,t){t===void 0&&(t=!1);var n=[];return rs(r,e,n,"",t),n}var Np=Object.assign({},Xn,ns,{JsonPatchError:Qt,deepClone:Z,escapePathComponent:Se,unescapePathComponent:Zt});var Xt=class{constructor(e,t=[]){this.runId=e;this.events=t}#e=0;repeats(e){let t=JSON.stringify(e);return this.events[this.#e]===t?(this.#e+=1,!0):(this.#e=this.events.push(t),!1)}};function rr(r){return{decision:r.decision??"",interruptId:r.interruptId??null,callId:r.toolCallId??null,subagentRunId:r.subagentRunId??null,by:r.by??null,at:r.at??null,reason:r.reason??null,editedArgs:r.editedArgs??null,answers:r.answers??null,remember:!!r.remember,remembered:!!r.remembered}}var Bi=0,er=class{constructor(e){this.revision=++Bi;this.#e=e,e?.touch()}#e;touch(e){this.revision=++Bi,this.#e?.touch(this)}reshape(){this.touch(),this.#e?.reshape()}},st=class extends er{constructor(t,n,s){super(t);this.kind=n;this.id=s;this.text="";this.outputSchema=null;this.done=!1;this.speaker=null;this.speakerTitle=null}},ye=class extends st{constructor(){super(...arguments);this.to=null;this.toTitle=null;this.status="sent";this.readBy=[]}},De=class extends er{constructor(t,n,s,i){super(t);this.id=n;this.name=s;this.label=i;this.kind="call";this.written="";this.status="running";this.result=null;this.approval=null;this.decision=null;this.queued=!1;this.progress=null;this.interrupt=null;this.card=null;this.startedAt=null;this.endedAt=null}get arguments(){try{return JSON.parse(this.written||"{}")}catch{return null}}},tr=class extends er{constructor(){super(...arguments);this.parts=[];this.children=[];this.usage=null;this.cost=null;this.requests=[];this.#e=!1}#e;get needsYou(){return this.requests.some(t=>!t.metadata?.approvers)}get text(){return this.#t("text").filter(Boolean).join(`

`)}get reasoning(){return this.#t("reasoning").filter(Boolean).join(`

`)}get notices(){return this.#t("notice")}get tools(){return this.parts.filter(t=>t.kind==="call")}get activity(){let t=this.parts.findLast(n=>n.kind==="call"&&n.status==="running"&&!n.interrupt&&!n.queued);return t?t.progress||t.label:null}spend(t,n){for(let s of t){let i=o=>{let a=this.usage?this.usage[o]:0;return a===null||s[o]==null?null:a+s[o]};this.usage={inputTokens:i("inputTokens"),outputTokens:i("outputTokens"),totalTokens:i("totalTokens")}}t.length&&n===null?(this.#e=!0,this.cost=null):n!==null&&!this.#e&&(this.cost=(this.cost??0)+n),this.touch()}#t(t){return this.parts.filter(n=>n.kind===t).map(n=>n.text)}},ae=class extends tr{constructor(t,n,s){super(t);this.id=n;this.group=s;this.invocations=[];this.joinedAt=[];this.lastEnded=null}get current(){return this.invocations.findLast(t=>t.status==="running")??this.invocations.findLast(t=>t.status==="suspended")??this.lastEnded??this.invocations.at(-1)}get title(){return this.current.title}get task(){return this.current.task}get result(){return this.current.result}get queued(){let t=this.invocations.filter(n=>Ae(n.status));return t.length>0&&t.every(n=>n.queued)}get controls(){return Ae(this.status)?this.current.controls:[]}get agents(){return this.#e().map(t=>t.agent)}get status(){if(Ae(this.current.status))return this.current.status;let t=this.#e().map(n=>n.status);return["failed","stopped"].find(n=>t.includes(n))??"completed"}get error(){return this.#e().find(t=>t.status==="failed")?.error??null}#e(){return[...new Map(this.invocations.map(t=>[t.agent,t])).values()]}},Te=class extends tr{constructor(t){super(null);this.id=t;this.messages=[];this.status="running";this.result=null;this.error=null;this.interrupts=[];this.decisions=[];this.pending=[];this.state={};this.startedAt=null;this.endedAt=null;this.#e=this.revision;this.#t=[]}#e;#t;get posted(){return this.parts.filter(t=>t instanceof ye)}touch(t){if(super.touch(),!t){this.#e=this.revision,this.#t=[];return}this.#t.at(-1)?.part===t&&this.#t.pop(),this.#t.push({part:t,revision:this.revision})}changedSince(t){if(t<this.#e)return null;let n=this.#t.findLastIndex(s=>s.revision<=t);return new Set(this.#t.slice(n+1).map(({part:s})=>s))}};function Ae(r){return r==="running"||r==="suspended"}var Fr=class{constructor(e){this.decisions=new Map;this.#t=new Te("");this.#r=[];this.#s=new Map;this.#i=new Set;this.#n=new Set;this.#e=e}#e;#t;#r;#s;#i;#n;ask(e,t){if(this.#n.has(t.id)||this.#e(t).call?.result!=null)return;this.#i.add(t.id);let n=new Map([...e.requests,t].map(s=>[s.id,s]));this.replace(e,[...n.values()])}answer(e,t){if(this.#n.has(t.interruptId))return;this.#n.add(t.interruptId);let{turn:n=e,interrupt:s}=this.#s.get(t.interruptId)??{},i={...s,...t},o=rr({...i,reason:t.reason});n.decisions.push(o),o.callId&&this.decisions.set(o.callId,o);let{call:a,cards:l}=this.#e(i);a&&(a.decision=o),(a??l.at(-1)??n).reshape(),n.touch(),this.end("id",t.interruptId)}runStarted(){this.#o(({id:e})=>this.#i.has(e))}end(e,t){this.#o(n=>n[e]!==t)}clear(){this.#o(()=>!1)}#o(e){let t=this.#t.requests.filter(e);t.length<this.#t.requests.length&&this.replace(this.#t,t)}place(){this.#t.requests.some((t,n)=>{let[s,i]=[this.#e(t),this.#r[n]];return s.call!==i.call||s.cards.length!==i.cards.length})&&this.replace(this.#t,this.#t.requests)}replace(e,t){for(let{call:n,cards:s}of this.#r){n&&Object.assign(n,{interrupt:null}).touch();for(let i of s)Object.assign(i,{requests:[]}).touch()}this.#t=e,this.#r=t.map(this.#e),t.forEach((n,s)=>{let{call:i,cards:o}=this.#r[s];this.#s.set(n.id,{turn:e,interrupt:n}),i&&Object.assign(i,{interrupt:n}).touch();for(let a of o)a.requests.push(n);o.at(-1)?.touch()}),Object.assign(e,{requests:t}).touch()}};function Tt(r){return Array.isArray(r)?r.filter(e=>e.type==="text").map(e=>e.text).join(`
`):r??""}function Vr(r){return r.replace(/([a-z0-9])(?=[A-Z])/g,"$1 ").replace(/[^\p{L}\p{N}]+/gu," ").trim().toLowerCase().replace(/^./u,t=>t.toUpperCase())||r}function ss(r){return Hi(r,{id:r.id})}function Hi(r,e){let t={agent:"",title:"",task:null,callId:null,status:"running",result:null,outputSchema:null,error:null,startedAt:null,endedAt:null,controls:["stop","message"],queued:!1,...e};return{body:r,invocation:t,unanswered:new Set,path:[]}}var Wr=class{constructor(){this.turns=[];this.state={};this.now=null;this.workers=new Map;this.unfinished=new Set;this.groups=new Map;this.asked=new Map;this.texts=new Map;this.calls=new Map;this.unplaced=new Map;this.queued=new Set;this.requests=new Fr(({toolCallId:e,subagentRunId:t})=>{let n=this.calls.get(e),s=n?.worker??this.workers.get(t);return{call:n?.call,cards:s?.path??[]}})}get turn(){return this.turns.at(-1)}openTurn(e){this.turns.push(Object.assign(new Te(e),{state:this.state,startedAt:this.now})),this.entry=ss(this.turn)}hear(e,t){this.asked.get(t.id)!==e&&(this.asked.set(t.id,e),e.messages.push(t),e.touch())}setState(e){this.state=this.turn.state=e,this.turn.touch()}amend(e,t){let n=this.calls.get(e??"");n&&Object.assign(n.call,t).touch()}mark(e,t,n=null){let{body:s,invocation:i}=e;Object.assign(i,{status:t,error:n,endedAt:t==="running"?null:this.now});for(let o of e.unanswered)Object.assign(o,{status:t}).touch();if(Ae(t))this.unfinished.add(e);else{this.unfinished.delete(e),this.queue(i.callId??"",!1);for(let{id:o}of e.unanswered)this.queue(o,!1);s instanceof ae&&(s.lastEnded=i)}s.reshape()}queue(e,t){if(t===this.queued.has(e))return;this.queued[t?"add":"delete"](e),this.amend(e,{queued:t});let n=this.calls.get(e)?.call.card;for(let s of n?.invocations??[])s.callId===e&&(s.queued=t);n?.reshape()}stopUnfinished(){this.requests.clear();for(let e of[...this.unfinished].reverse())this.mark(e,"stopped")}worker({subagentRunId:e}){return e?this.workers.get(e)??this.start({subagentRunId:e}):this.entry}start(e){let t=this.workers.get(e.subagentRunId)??this.#e(e);return this.mark(t,"running"),t}#e(e){let t=e.subagentRunId,n=e.name||"agent",s=this.calls.get(e.parentToolCallId),i=this.workers.get(e.parentSubagentRunId)??s?.worker??this.entry,o=i.body,a=s?.worker.body===o?s.call:o,l=this.#t(o,a,t,e.metadata?.group??null),d=Hi(l,{id:t,agent:n,title:e.metadata?.title||Vr(n),task:e.metadata?.task??null,callId:e.parentToolCallId??null,startedAt:this.now,queued:this.queued.has(e.parentToolCallId)});Array.isArray(e.metadata?.controls)&&(d.invocation.controls=e.metadata.controls),d.path=l===o?i.path:[...i.path,l],l.invocations.push(d.invocation),l.joinedAt.push(l.parts.length),this.workers.set(t,d),this.amend(e.parentToolCallId,{card:l});for(let u of this.unplaced.get(t)??[])this.restateReply(d,u);return this.unplaced.delete(t),this.requests.place(),d}#t(e,t,n,s){if(s&&e instanceof ae&&e.group===s)return e;let i=JSON.stringify([e.id,s]),o=this.groups.get(i);if(o)return o;let a=new ae(t,n,s);return e.children.push(a),s&&this.groups.set(i,a),a}text(e,t){return this.texts.get(`${e} ${t}`)}addText(e,t,n,s={}){let i=new st(e,t,n);return i.speaker=s.name??null,i.speakerTitle=s.metadata?.title??null,e.parts.push(i),n!==null&&this.texts.set(`${t} ${n}`,i),i}posted(e,t,n){let s=this.text("user",t);if(s)return s;let i=new ye(e,"user",t);return i.to=n?.to??null,i.toTitle=this.workers.get(n?.to)?.invocation.title??null,e.parts.push(i),this.texts.set(`user ${t}`,i),i}addCall(e,t,n,s){let i=new De(e.body,t,n,s||Vr(n));i.startedAt=this.now,i.queued=this.queued.has(t),e.body.parts.push(i),e.unanswered.add(i),this.calls.set(t,{call:i,worker:e}),i.decision=this.requests.decisions.get(t)??null,this.requests.place()}toolMessage(e){this.calls.get(e.toolCallId)?.call.result===null&&this.result(e)}result(e){let t=this.calls.get(e.toolCallId);if(t?.worker.unanswered.delete(t.call),this.amend(e.toolCallId,{status:e.metadata?.status==="error"||e.error?"failed":"completed",result:Tt(e.content?.length?e.content:e.error||""),approval:e.metadata?.approval??null,endedAt:this.now}),!t)return;let{call:n}=t;n.approval&&(n.decision??=rr({...n.approval,toolCallId:n.id}),n.reshape()),this.requests.end("toolCallId",n.id),this.queue(n.id,!1)}restateReply(e,t){if(t.role==="tool")this.toolMessage(t);else if(["assistant","reasoning"].includes(t.role)&&t.content){let n=t.role==="assistant"?"text":"reasoning",s=this.text(n,t.id)??this.addText(e.body,n,t.id,t);Object.assign(s,{text:Tt(t.content),done:!0}).touch()}for(let n of t.toolCalls??[])this.calls.has(n.id)||this.addCall(e,n.id,n.function.name,n.metadata?.label),this.amend(n.id,{written:n.function.arguments})}};function Vi(r,e){let t=e.flatMap(a=>a.toolCalls??[]),n=new Set([...e,...t].map(({id:a})=>a)),s=e.some(a=>a.role==="reasoning"),{turns:i}=r;for(let a of i)a.messages=a.messages.filter(({id:l})=>n.has(l)&&r.asked.get(l)===a),is(r,a,n,s);let o=i.slice(0,-1).filter(a=>a.messages.length||a.text||a.tools.length);i.splice(0,i.length-1,...o),r.asked=new Map(i.flatMap(a=>a.messages.map(({id:l})=>[l,a]))),r.unplaced.clear(),Sl(r,e),r.requests.place()}function is(r,e,t,n){e.parts=e.parts.filter(s=>{let i=s.kind==="reasoning"&&s.done&&!n;return s.id===null||t.has(s.id)||i?!0:(s.kind==="call"?$l(r,e,s):r.texts.delete(`${s.kind} ${s.id}`),!1)});for(let s of e.children)is(r,s,t,n);e.touch()}function $l(r,e,t){r.calls.get(t.id)?.worker.unanswered.delete(t),r.calls.delete(t.id),t.card?.invocations[0].callId===t.id&&(is(r,t.card,new Set,!0),e.children=e.children.filter(n=>n!==t.card),r.groups=new Map([...r.groups].filter(([,n])=>n!==t.card)))}function Fi(r,{id:e,metadata:t}){return!!(t?.midTurn||r.text("user",e))&&!r.asked.has(e)}function Sl(r,e){let t=e.findLast(s=>s.role==="user"&&!Fi(r,s)),n=r.entry;for(let s of e){let i=s.subagentRunId;if(s.role==="user"&&Fi(r,s)){let o=r.posted(n.body,s.id,s.metadata);Object.assign(o,{text:Tt(s.content),done:!0}).touch()}else if(s.role==="user"){let o=r.asked.get(s.id)??r.turn;!r.asked.has(s.id)&&(o.messages.length||s!==t)&&(o=new Te(s.id),o.status="completed",r.turns.splice(-1,0,o)),r.hear(o,s),n=o===r.entry.body?r.entry:ss(o)}else!i||r.workers.has(i)?r.restateReply(r.workers.get(i)??n,s):(r.unplaced.has(i)||r.unplaced.set(i,[]),r.unplaced.get(i).push(s))}}var _e=class{#e=new Wr;#t=new Xt;#r=new Map;get turns(){return this.#e.turns}get state(){return this.#e.state}feed(e){let t=this.#s(e.type);t&&(this.#e.now=e.timestamp??null,!this.turns.length&&e.type!=="RUN_STARTED"&&this.#e.openTurn(""),t.call(this,e))}#s(e){switch(e){case"RUN_STARTED":return this.#i;case"RUN_FINISHED":return this.#o;case"RUN_ERROR":return this.#a;case"SUBAGENT_STARTED":return t=>this.#e.start(t);case"SUBAGENT_FINISHED":case"SUBAGENT_ERROR":return this.#d;case"TOOL_CALL_START":case"TOOL_CALL_ARGS":case"TOOL_CALL_CHUNK":return this.#h;case"TOOL_CALL_RESULT":return t=>this.#e.result(t);case"CUSTOM":return this.#c;case"STATE_SNAPSHOT":return t=>this.#e.setState(t.snapshot??null);case"STATE_DELTA":return this.#u;case"MESSAGES_SNAPSHOT":return t=>Vi(this.#e,t.messages);default:return Al.test(e)?this.#l:void 0}}#i(e){let t=this.#e,n=e.metadata?.turn,s=e.input?.messages??[],i=s.filter(l=>l.role==="user"&&(n||!t.asked.has(l.id))),o=this.turns.at(-1);(!n||o?.id===n)&&(i=i.filter(({id:l})=>!t.text("user",l)));let a=o?.status==="running"&&e.runId===this.#t.runId;if(this.#t=new Xt(e.runId,a?this.#t.events:[]),o){t.requests.runStarted();for(let l of[...t.queued])t.queue(l,!1);Object.assign(o,{interrupts:[],pending:[]}).touch()}(!o||(n?o.id!==n:i.length||o.status!=="suspended"))&&(o&&Ae(o.status)&&(o.status="stopped",t.stopUnfinished()),t.openTurn(n||e.runId||"")),Object.assign(t.turn,{status:"running",error:null,endedAt:null}),t.mark(t.entry,"running");for(let l of i)t.hear(t.turn,l);for(let l of s)l.role==="tool"&&t.toolMessage(l);e.input?.state!=null&&t.setState(e.input.state)}#n(e){let{turn:t,now:n}=this.#e;return t.spend(e.usage??[],e.metadata?.cost??null),t.endedAt=n,t}#o(e){let t=this.#e,n=this.#n(e);if(n.result=e.result??null,e.outcome?.type==="cancelled")return n.status="stopped",t.stopUnfinished();n.interrupts=e.outcome?.interrupts??[],t.requests.replace(n,n.interrupts);let s=e.outcome?.pendingToolCallIds??[];n.pending=s.length?s.flatMap(i=>t.calls.get(i)?.call??[]):[...t.unfinished].flatMap(i=>[...i.unanswered]).filter(i=>!i.card&&!i.interrupt),n.status=n.interrupts.length||n.pending.length?"suspended":"completed";for(let i of[...t.unfinished])i.invocation.status==="running"&&t.mark(i,i.unanswered.size?n.status:"completed");n.status==="completed"&&t.stopUnfinished()}#a(e){let t=this.#e,n=this.#n(e);n.status="failed",n.error=Wi(e);for(let s of[...t.unfinished])s.invocation.status==="running"&&t.mark(s,"failed",n.error);t.stopUnfinished()}#d(e){let t=this.#e.worker(e),{usage:n,cost:s=null,outputSchema:i=null}=e.metadata??{};if(this.#t.repeats(e)||t.body.spend(n?[n]:[],s),e.type==="SUBAGENT_ERROR"){let l=e.code==="stopped"?"stopped":"failed";this.#e.mark(t,l,Wi(e))}else e.outcome?.type==="suspended"?this.#e.mark(t,"suspended"):(Object.assign(t.invocation,{result:e.result??null,outputSchema:i}),this.#e.mark(t,"completed"));let{id:o,status:a}=t.invocation;a!=="suspended"&&this.#e.requests.end("subagentRunId",o)}#l(e){let t=this.#e,n=e.type.startsWith("TEXT")?"text":"reasoning",s=this.#p(e,"messageId");if(!s)return;e.role==="user"&&(t.posted(t.worker(e).body,s,e.metadata).text="");let i=t.text(n,s)??t.text("user",s);i||(i=t.addText(t.worker(e).body,n,s,e),i.outputSchema=e.metadata?.outputSchema??null),i.text+=e.delta??"",i.done=/_(END|CHUNK)$/.test(e.type),i.touch()}#p(e,t){if(!e.type.endsWith("_CHUNK"))return e[t];let n=`${e.type} ${e.subagentRunId??""}`;return e[t]&&this.#r.set(n,e[t]),this.#r.get(n)}#h(e){let t=this.#e,n=this.#p(e,"toolCallId")??"";!t.calls.has(n)&&e.toolCallName&&t.addCall(t.worker(e),n,e.toolCallName,e.metadata?.label);let s=e.type==="TOOL_CALL_START"?"":t.calls.get(n)?.call.written;t.amend(n,{written:s+(e.delta??"")})}#c(e){let t=this.#e,{name:n,value:s}=e,i=o=>typeof s?.[o]=="string";if(n==="cuecard.notice"&&i("text")&&!this.#t.repeats(e)){let o=t.addText(t.worker(e).body,"notice",null);Object.assign(o,{text:s.text,done:!0})}else if(n==="cuecard.progress"&&i("text"))t.amend(s.toolCallId,{progress:s.text});else if(["cuecard.queued","cuecard.started"].includes(n)&&i("toolCallId"))t.queue(s.toolCallId,n==="cuecard.queued");else if(n==="cuecard.interrupt"&&i("id"))t.requests.ask(t.turn,s);else if(n==="cuecard.answered"&&i("interruptId"))t.requests.answer(t.turn,s);else if(n==="cuecard.read"||n==="cuecard.unread"){let o=t.text("user",s?.messageId);o instanceof ye&&Tl(o,e)}}#u(e){try{let t=At(this.state,structuredClone(e.delta),!0,!1);this.#e.setState(t.newDocument)}catch{}}};function Ji(r){let e=new _e;for(let t of r)e.feed(t);return e.turns}var Al=/^(TEXT|REASONING)_MESSAGE_(START|CONTENT|END|CHUNK)$/;function Tl(r,{name:e,value:t}){let n=t.subagentRunId??null;e==="cuecard.read"&&!r.readBy.includes(n)&&r.readBy.push(n),r.status=r.readBy.length?"read":"unread",r.touch()}function Wi(r){return{message:r.message??"",code:r.code??null}}var nr=class r{#e=new _e;#t=[];#r=new Map;get turns(){return this.#e.turns}feed(e){this.#e.feed(e),this.#t.push(e);let t=this.turns.at(-1)?.id??"",n=this.#r.get(t)??{start:this.#t.length-1};this.#r.set(t,n),!e.subagentRunId&&(e.type==="TEXT_MESSAGE_START"&&(n.reply=e.messageId),e.type==="TOOL_CALL_START"&&(n.reply=e.parentMessageId))}before(e){let t=new r;for(let n of this.#t.slice(0,this.#r.get(e.id)?.start??0))t.feed(n);return t}anchor(){let e=this.turns.at(-1);if(!e)return[];let t=this.#r.get(e.id)?.reply,n=t?[{id:t,role:"assistant",content:""}]:[];return t&&(e.status==="completed"||e.status==="suspended")?n:[...e.messages.slice(-1),...n]}};var _t=class extends Error{},Jr=class{constructor(e,t=Ie()){this.phase="idle";this.offline=!1;this.stopping=!1;this.answers=new Map;this.branches=[];this.#t=new nr;this.#r=new AbortController;this.#i=!1;this.#n=!0;this.#o=0;this.#a=new Map;this.#e=e,this.id=t}#e;#t;#r;#s;#i;#n;#o;#a;#d;get turns(){return this.#t.turns}get busy(){return this.phase!=="idle"}get title(){return Ne(this.turns[0]?.messages[0]?.content??"").slice(0,200)}get open(){return this.turns.at(-1)?.interrupts??[]}async load(e=""){let t=this.#h("loading"),n=new nr;this.answers=new Map;let s=this.#m(e),i=()=>{},o=async a=>{let l=await this.#e.routes.events(this.id,e,t,a);return e?i=await s:s.then(d=>d()),l};this.#s=this.#f(t,o,()=>(this.#t!==n&&i(),this.#t=n)),await this.#s}async send(e){if(this.busy)return!1;JSON.stringify(this.#d?.message.content)!==JSON.stringify(e)&&(this.#d={message:{id:Ie(),role:"user",content:e},runId:Ie()});let{message:t,runId:n}=this.#d,s=this.open.map(({id:o})=>this.answers.get(o)??{interruptId:o,status:"cancelled"});this.outgoing=t;let i=[...this.#t.anchor(),...this.#p(),t];return this.#u({messages:i,resume:s,runId:n,says:t.id})}async redo(e,t){return!this.busy&&this.#u({messages:[t],replaces:e})}async retry(e){return this.#n?!this.busy&&this.#u({messages:[]}):this.redo(e,e.messages.at(-1))}answer(e){this.answers=new Map(this.answers).set(e.interruptId,e),this.#e.changed(),this.resume()}withdraw(e){this.answers.delete(e),this.#e.changed()}async resume(){let e=this.open.flatMap(({id:s})=>this.answers.get(s)??[]),t=this.#p(),n=this.#l().some(({id:s})=>this.#a.has(s)&&!this.#a.get(s));this.#i||this.busy||n||e.length<this.open.length||(e.length||t.length)&&await this.#u({messages:t,resume:e})}async stop(){if(this.stopping=!0,this.#e.changed(),this.phase!=="sending"){if(!this.#e.routes.stored)return this.#r.abort(),this.#t.feed({type:"RUN_FINISHED",outcome:{type:"cancelled"}}),this.#c();try{await this.#e.routes.cancel(this.id),await this.#s,!this.#i&&this.turns.at(-1)?.status==="suspended"&&await this.load()}catch(e){this.stopping=!1,this.problem={kind:"notStopped",error:e},this.#e.changed()}}}signedIn(){let{kind:e,error:t}=this.problem??{};if(je(t,401)){if(e==="notOpened"||e==="cutOff")return void this.load();this.problem=e==="answersNotSent"?{kind:e,error:""}:void 0,this.#e.changed()}}dismiss(){this.problem=void 0,this.#e.changed()}close(){this.#i=!0,this.phase!=="sending"&&this.#r.abort()}#l(){return this.turns.at(-1)?.pending??[]}#p(){return this.#l().flatMap(({id:e})=>this.#a.get(e)??[])}#h(e){return this.#r.abort(),this.#r=new AbortController,this.phase=e,this.problem=void 0,this.#e.changed(),this.#r.signal}#c(e){this.phase="idle",this.offline=this.stopping=!1,this.outgoing=void 0,this.problem=e,this.#e.changed()}async#u(e){let{routes:t}=this.#e,n=this.#h("sending"),s={threadId:this.id,runId:e.runId??Ie(),messages:e.messages,resume:e.resume??[],tools:ji(this.#e.tools()),forwardedProps:{background:t.stored}};try{let i=jr(await t.run(s,n)),o=await _l(i,e.says);this.#S(e);let a=o.event.metadata?.turn??"";(e.replaces||this.branches.length>1)&&this.#m(a).then(d=>d());let l=d=>t.stored&&d?t.events(this.id,a,n,d):t.run(s,n,d);return this.#s=this.#f(n,l,()=>this.#t,El(o,i)),!0}catch(i){return i instanceof _t&&t.stored&&await this.load(),this.#c({kind:e.resume&&!e.says?"answersNotSent":"notSent",error:i}),!1}}#S(e){e.replaces&&(this.#t=this.#t.before(e.replaces)),this.phase="running",this.#n=!0,this.#d=void 0,this.#e.stored(),this.stopping&&this.stop(),this.#i&&this.#r.abort()}async#f(e,t,n,s){let i=({event:l})=>{n().feed(l),l.type==="RUN_STARTED"&&this.answers.size&&(this.answers=new Map),this.phase="running",this.outgoing=void 0,this.#e.changed()},o=l=>{this.offline=!l,this.#e.changed()};try{await Ni({signal:e,open:t,take:i,online:o},s)}catch(l){je(l,403)&&(this.#e.routes.stored=!1),e.aborted||this.#c({kind:this.phase==="loading"?"notOpened":"cutOff",error:l});return}if(e.aborted)return;let{stopping:a}=this;this.#c(),this.#e.stored(),a||this.#w()}async#w(){let e=this.#l().map(async t=>{let n=this.#e.tools().find(({name:s})=>s===t.name);!n||this.#a.has(t.id)||(this.#a.set(t.id,void 0),this.#a.set(t.id,await Di(n,t.id,t.arguments)),await this.resume())});await Promise.all(e)}async#m(e){let{routes:t}=this.#e,n=++this.#o,s=t.stored&&await t.thread(this.id,e).catch(()=>{});return()=>{!s||n!==this.#o||(this.branches=s.branches,this.#n=s.branches.some(({current:i,via:o})=>i&&!o),this.#e.changed())}}};async function _l(r,e){let{value:t}=await r.next().catch(()=>({value:void 0}));if(!t)throw new et("The stream ended before the run began.");let{type:n,message:s,input:i}=t.event;if(n==="RUN_ERROR")throw new Xe(503,s);if(e&&!i?.messages.some(({id:o})=>o===e))throw new _t;return t}async function*El(r,e){yield r,yield*e}var Gr=class{constructor(e){this.state="confirmed";this.#r=0;this.#s=!1;this.#e=e}#e;#t;#r;#s;async notice(e){let t=await e.headers().then(i=>JSON.stringify([e.base,...i]),()=>"");if(this.#s||t===this.#t)return;let n=this.#t!==void 0,s=this.tag!==void 0;this.#t=t,this.tag&&this.#n("checking"),n&&!s&&this.#e.first(),await this.#i(e,n&&s)}close(){this.#s=!0,this.#r++}async recheck(e){this.tag&&await this.#i(e,this.state!=="confirmed")}async#i(e,t){let n=++this.#r;for(let s=0;n===this.#r;s++){try{let i=await e.userTag();if(n!==this.#r)return;if((this.tag??i)!==i)return this.#e.other();this.tag=i,this.#n("confirmed"),t&&this.#e.same();return}catch(i){if(n!==this.#r||(this.error=i,this.state==="checking"&&this.#n("unconfirmed"),!tt(i)))return}await vt(s)}}#n(e){this.state=e,this.#e.changed()}};var os=new Map,it=class{#e;#t;constructor(e,t,n){let s=new URL(n,location.href);this.#e=e,this.#t=`cuecard-${t} ${s.origin===location.origin?s.pathname:s}`}get(){try{return os.get(this.#t)??window[this.#e].getItem(this.#t)??""}catch{return""}}set(e){try{e?window[this.#e].setItem(this.#t,e):window[this.#e].removeItem(this.#t),os.delete(this.#t)}catch{os.set(this.#t,e)}}};var Gi={ids:50,characters:6e3},Kr=class{#e;constructor(e){this.#e=new it("localStorage","threads",e)}get#t(){return this.#e.get().split(`
`).filter(Boolean)}add(e){this.#e.set([...new Set([e,...this.#t])].join(`
`))}delete(e){this.#e.set(this.#t.filter(t=>t!==e).join(`
`))}batch(e){let t=this.#t,n=Gi.characters,s=t.slice(e,e+Gi.ids).filter(i=>(n-=encodeURIComponent(i).length)>=0);return{ids:s,next:e+s.length<t.length?e+s.length:null}}};var Cl=5e3,Ki=50,Zr=class{constructor(e,t){this.items=[];this.status="loading";this.cursor=null;this.#s=!1;this.#i=[];this.#n=Ki;this.#o=0;this.#e=e,this.#t=t,this.#r=new Kr(e.base)}#e;#t;#r;#s;#i;#n;#o;remember(e){(!this.#s||this.#e.operatorKey)&&this.#r.add(e),this.status!=="ready"&&this.#i.push(e)}async refresh(){let e=++this.#o;for(let t=0;e===this.#o&&this.status!=="closed";t++){try{let n=await this.#a();e===this.#o&&this.#d(n);return}catch(n){if(e!==this.#o||(je(n,403)&&await this.#e.probe(),this.status=je(n,403)?"closed":tt(n)?"offline":"failed",this.error=n,!tt(n)))return}finally{this.#t()}await vt(t)}}async more(){if(!this.#s)return this.#n=this.items.length+Ki,this.refresh();let{threads:e,nextCursor:t}=await this.#e.threads(this.cursor??"",[]);this.cursor=t,this.#l([...this.items,...as(e,this.items)])}async rename(e,t){let n=await this.#e.rename(e,t);this.#l(this.items.map(s=>s.id===e?n:s))}async delete(e){await this.#e.delete(e).catch(t=>{if(!je(t,404))throw t}),this.#r.delete(e),this.#l(this.items.filter(t=>t.id!==e)),this.refresh()}close(){this.#o++}async#a(){let e=[],t=0;for(;t!==null&&e.length<this.#n;){let{ids:n,next:s}=this.#r.batch(t),i=await this.#e.threads("",n);if(!i.knownOnly)return i;e.push(...as(i.threads,e)),t=s}return e.sort((n,s)=>s.updatedAt.localeCompare(n.updatedAt)),{threads:e,nextCursor:t?.toString()??null,knownOnly:!0}}#d({threads:e,nextCursor:t,knownOnly:n}){let s=e.at(-1)?.updatedAt??"",o=this.#s&&!n&&t&&this.items.some(a=>a.updatedAt>=s)?as(this.items,e).filter(a=>a.updatedAt<=s):[];o.length||(this.cursor=t),this.#s=!n;for(let a of this.#i.splice(0))this.#s&&!this.#e.operatorKey&&this.#r.delete(a);if(this.items=[...e,...o],this.status="ready",e.some(a=>a.status==="running")){let a=this.#o;setTimeout(()=>a===this.#o&&this.refresh(),Cl)}}#l(e){this.items=e,this.#t()}};function as(r,e){let t=new Set(e.map(n=>n.id));return r.filter(n=>!t.has(n.id))}var ot="M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5Z",Rl={running:"M8 1.75A6.25 6.25 0 1 1 1.75 8",suspended:`${ot}M6.4 5.9v4.2M9.6 5.9v4.2`,queued:`${ot}M8 4.75V8l2.1 1.4`,completed:`${ot}M5.4 8.2l1.8 1.8l3.4-3.8`,failed:"M7.1 2.5a1 1 0 0 1 1.8 0l5.4 9.8a1 1 0 0 1-.9 1.5H2.6a1 1 0 0 1-.9-1.5ZM8 6.2v3M8 11.4v.1",stopped:`${ot}M6.25 6.25h3.5v3.5h-3.5Z`,denied:`${ot}M3.6 3.6l8.8 8.8`,info:`${ot}M8 7.5V11M8 5.1v.1`,question:`${ot}M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5c-.6.4-.9.6-.9 1.1M8 11.1v.1`,shield:"M8 1.75l5 1.8v4.2c0 3-2 5.3-5 6.5c-3-1.2-5-3.5-5-6.5v-4.2ZM6 7.9l1.5 1.5L10 6.5",reasoning:"M6.25 14h3.5M6 11.5c0-1.8-2.25-2.4-2.25-5.3a4.25 4.25 0 0 1 8.5 0c0 2.9-2.25 3.5-2.25 5.3Z",task:"M3.5 3v4a2.5 2.5 0 0 0 2.5 2.5h6.5M9.75 6.5l3 3l-3 3",braces:"M5.75 2.5c-3 0-.25 5.5-3.25 5.5c3 0 .25 5.5 3.25 5.5M10.25 2.5c3 0 .25 5.5 3.25 5.5c-3 0-.25 5.5-3.25 5.5",check:"M3.5 8.4l3 3l6-6.8",chevron:"M6 4l4 4l-4 4",close:"M4 4l8 8M12 4l-8 8"};function ls(r,e=""){return p`<svg class="icon" data-icon=${e} viewBox="0 0 16 16" aria-hidden="true">
    <path d=${r}></path>
  </svg>`}function M(r){return ls(Rl[r],r)}var Il={font:'Inter, ui-sans-serif, system-ui, -apple-system, "Segoe UI", sans-serif',mono:'ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace',radius:"10px",background:"light-dark(#ffffff, #111214)",surface:"light-dark(#ffffff, #17181b)",subtle:"light-dark(#f7f7f8, #1d1e22)",hover:"light-dark(#f0f0f3, #25262b)",border:"light-dark(#e5e5e9, #2b2c32)","border-strong":"light-dark(#cfd0d6, #43454d)",text:"light-dark(#1a1b1f, #ececef)",muted:"light-dark(#63656f, #a0a2ac)",accent:"light-dark(#4f52d9, #9598ff)","on-accent":"light-dark(#ffffff, #111214)",success:"light-dark(#17794a, #52c78c)",warning:"light-dark(#935700, #f0b54f)",danger:"light-dark(#c0292f, #ff8a8a)"},Pl=Object.entries(Il).map(([r,e])=>`--_${r}: var(--cuecard-${r}, ${e});`).join(""),ge=O`
  :host {
    ${Ar(Pl)}
    display: block;
    color: var(--_text);
    font: var(--cuecard-font-size, 15px) / 1.6 var(--_font);
    -webkit-font-smoothing: antialiased;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 2px;
  }
  button,
  input,
  textarea {
    font: inherit;
    color: inherit;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    text-align: start;
    cursor: pointer;
  }
  button:disabled {
    opacity: 0.5;
    cursor: default;
  }
  .icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .icon[data-icon="running"] {
    animation: spin 0.9s linear infinite;
  }
  .button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-height: 32px;
    padding: 0 12px;
    border: 1px solid var(--_border-strong);
    border-radius: 7px;
    background: var(--_surface);
    font-size: 13px;
    font-weight: 500;
  }
  .button:enabled:hover {
    background: var(--_hover);
  }
  .button.primary {
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .button.primary:enabled:hover {
    background: color-mix(in srgb, var(--_accent) 88%, var(--_text));
  }
  .button.quiet {
    border-color: transparent;
    background: none;
    color: var(--_muted);
  }
  .field {
    width: 100%;
    padding: 6px 10px;
    border: 1px solid var(--_border-strong);
    border-radius: 7px;
    background: var(--_surface);
  }
  .field:focus-visible {
    outline-offset: -1px;
  }
  ::placeholder {
    color: var(--_muted);
  }
  .sr-only {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  @media (pointer: coarse) {
    .button {
      min-height: 40px;
    }
    .field {
      font-size: 16px;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;function ds(r){return new URLSearchParams(location.search).get(r)??""}function Zi(r,e,t){if(e===ds(r))return;let n=new URL(location.href);e?n.searchParams.set(r,e):n.searchParams.delete(r),history[t](history.state,"",n)}var at={running:"Running",suspended:"Needs you",completed:"Done",failed:"Failed",stopped:"Stopped",queued:"Queued",waiting:"Waiting",working:"Working",writing:"Writing",thinking:"Thinking",reasoning:"Reasoning",task:"Task",toolArguments:"Arguments",toolResult:"Result",toolError:"Error",toolName:"Function",oneRow:"1 row",rows:"{count} rows",table:"Table",code:"Code",moreRows:"Show more ({count} rows left)",moreText:"Show more ({count} characters left)",image:"Image: {text}",checked:"Checked",unchecked:"Not checked",approvalNeeded:"Approval needed",approve:"Approve",approveEdited:"Approve with changes",deny:"Deny",denyReason:"Reason (optional)",editArguments:"Edit",back:"Back",invalidJson:"This is not valid JSON.",expiresAt:"Expires {time}",approved:"Approved",approvedEdited:"Approved with changes",denied:"Denied",skipped:"Skipped",expired:"Expired",answered:"Answered",byUser:"by {user}",byYou:"by you",alwaysAllow:"Always allow in this chat",alwaysAllowed:"Always allowed in this chat",allowedEarlier:"You allowed this earlier in this chat",waitingFor:"Waiting for {approvers}",withdraw:"Withdraw",expiredAt:"Nobody answered by {time}, so this will not run.",goOn:"Continue",answerSending:"Sending your answer",answerHeld:"Not sent yet",answerFailed:"Your answer could not be sent.",answerLost:"This was already settled, so your answer was not used.",stopCard:"Stop this",stoppingCard:"Stopping\u2026",stopFailed:"This could not be stopped.",messageAgent:"Message this agent",youWrote:"You wrote:",postedTo:"To {title}",postSent:"Sent",postRead:"Read",postUnread:"Not read before the reply ended",changeAnswer:"Change",notAccepted:"The last answer was not accepted. Check it and try again.",question:"Question",yourAnswer:"Your answer",otherAnswer:"Something else",answerNeeded:"Choose or type an answer.",submitAnswer:"Send answer",skip:"Skip",turnFailed:"This reply failed",tokens:"{count} tokens",tokensInOut:"{input} in, {output} out",milliseconds:"{ms}ms",seconds:"{s}s",minutes:"{m}m {s}s",hours:"{h}h {m}m",announcement:"{title}: {status}"};function A(r,e){return r.replace(/\{(\w+)\}/g,(t,n)=>String(e[n]??t))}var Ol=1e3,sr=class{#e;#t="";about(e,t){let n=e.turns.at(-1);if(n?.status==="running"||e.phase==="sending")[this.#e,this.#t]=[e,""];else if(this.#e===e&&n&&!e.busy){this.#e=void 0;let s=A(t.replyFinished,{text:n.text.slice(0,Ol)});e.problem||(this.#t=n.status==="completed"?s:t[n.status])}return this.#t}};var Ml={},Ue=re(class extends oe{constructor(){super(...arguments),this.ot=Ml}render(r,e){return e()}update(r,[e,t]){if(Array.isArray(e)){if(Array.isArray(this.ot)&&this.ot.length===e.length&&e.every((n,s)=>n===this.ot[s]))return F}else if(this.ot===e)return F;return this.ot=Array.isArray(e)?Array.from(e):e,this.render(e,t)}});var Qi=re(class extends oe{constructor(r){if(super(r),r.type!==ue.PROPERTY&&r.type!==ue.ATTRIBUTE&&r.type!==ue.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!Or(r))throw Error("`live` bindings can only contain a single expression")}render(r){return r}update(r,[e]){if(e===F||e===g)return e;let t=r.element,n=r.name;if(r.type===ue.PROPERTY){if(e===t[n])return F}else if(r.type===ue.BOOLEAN_ATTRIBUTE){if(!!e===t.hasAttribute(n))return F}else if(r.type===ue.ATTRIBUTE&&t.getAttribute(n)===e+"")return F;return yt(r),e}});var Ll={plus:"M8 3v10M3 8h10",menu:"M2.5 4.5h11M2.5 8h11M2.5 11.5h11",close:"M4 4l8 8M12 4l-8 8",check:"M3.5 8.4l3 3l6-6.8",edit:"M9.5 4l2.5 2.5M2.5 13.5l.6-3.1l7.6-7.6a1.2 1.2 0 0 1 1.7 0l.8.8a1.2 1.2 0 0 1 0 1.7l-7.6 7.6Z",trash:"M2.75 4.25h10.5M6 4.25v-2h4v2M4 4.25l.6 9.5h6.8l.6-9.5M6.7 7v4M9.3 7v4",copy:"M7 5.5h5A1.5 1.5 0 0 1 13.5 7v5a1.5 1.5 0 0 1-1.5 1.5H7A1.5 1.5 0 0 1 5.5 12V7A1.5 1.5 0 0 1 7 5.5ZM10.5 3.2Q10.2 2.5 9 2.5H4A1.5 1.5 0 0 0 2.5 4v5q0 1.2.7 1.5",again:"M13.2 9.3A5.4 5.4 0 1 1 12.4 4.9M13 2v3.3H9.7",image:"M3.75 2.5h8.5q1.25 0 1.25 1.25v8.5q0 1.25-1.25 1.25h-8.5q-1.25 0-1.25-1.25v-8.5q0-1.25 1.25-1.25ZM4 13.5l6-6l3.5 3.3M5.8 5.7v.2",up:"M8 13V3.2M3.8 7.2L8 3l4.2 4.2",down:"M8 3v9.8M3.8 8.8L8 13l4.2-4.2",arrow:"M3 8h9.8M8.8 3.8L13 8l-4.2 4.2",previous:"M10 4L6 8l4 4",next:"M6 4l4 4l-4 4",stop:"M4.75 4.75h6.5v6.5h-6.5Z"};function ze(r){return ls(Ll[r],r)}function K(r,e,t,n=!1){return p`<button
    type="button"
    class="tool"
    data-does=${r}
    aria-label=${e}
    title=${e}
    ?disabled=${n}
    @click=${t}
  >
    ${ze(r)}
  </button>`}function ir(r){return r.isComposing||r.keyCode===229}function Qr(r){r.key!=="Enter"||r.shiftKey||ir(r)||(r.preventDefault(),r.target.form.requestSubmit())}function Et(r,e){return r instanceof et?e.unreachable:r instanceof _t?e.outdated:r instanceof Error?r.message:String(r)}var Be=O`
  .tool {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    border-radius: 6px;
    color: var(--_muted);
  }
  .tool:enabled:hover {
    background: var(--_hover);
    color: var(--_text);
  }
  .tool:focus-visible {
    outline-offset: -2px;
  }
  .growing {
    display: block;
    width: 100%;
    max-height: 30vh;
    padding: 0;
    border: 0;
    background: none;
    field-sizing: content;
    resize: none;
  }
  .growing:focus-visible {
    outline: none;
  }
  .box {
    border: 1px solid var(--_border-strong);
    border-radius: calc(var(--_radius) + 4px);
    background: var(--_surface);
    transition:
      border-color 0.12s,
      box-shadow 0.12s;
  }
  .box:has(textarea:focus) {
    border-color: var(--_accent);
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--_accent) 12%, transparent);
  }
  @supports not (field-sizing: content) {
    .growing {
      min-height: 3lh;
    }
  }
  @media (pointer: coarse) {
    .tool {
      width: 36px;
      height: 36px;
    }
    .growing {
      font-size: 16px;
    }
  }
`;var Xr=["image/png","image/jpeg","image/gif","image/webp"],Yi=10;async function Xi(r,e){let{name:t,type:n}=r;if(!Xr.includes(n))return A(e.notAnImage,{name:t});if(r.size>Yi*1e6)return A(e.imageTooLarge,{name:t,megabytes:Yi});try{return(await createImageBitmap(r)).close(),{type:"image",source:{type:"data",value:(await ql(r)).split(",")[1],mimeType:n},metadata:{filename:t}}}catch{return A(e.imageUnreadable,{name:t})}}function ql(r){return new Promise((e,t)=>{let n=new FileReader;n.onload=()=>e(n.result),n.onerror=t,n.readAsDataURL(r)})}function Yr(r,e){return String(r.metadata?.filename??e.attachment)}function en(r,e){let{type:t,mimeType:n="",value:s}=r.source??{};return t==="data"&&Xr.includes(n)?p`<img alt=${Yr(r,e)} src="data:${n};base64,${s}" />`:p`<span class="file">${Yr(r,e)}</span>`}var Nl={heading:"What should the team work on?",suggestions:"Suggested questions",threads:"Chats",newThread:"New chat",showThreads:"Show chats",hideThreads:"Hide chats",noThreads:"Your chats appear here.",olderThreads:"Show older chats",threadsOffline:"Reconnecting\u2026",threadsUnlisted:"This server does not list chats. Keep the address to come back to this one.",threadsClosed:"This server does not open saved chats from here, so a reload starts a new one.",today:"Today",thisWeek:"Last 7 days",earlier:"Earlier",rename:"Rename",renameThread:"Rename {title}",threadTitle:"Chat title",delete:"Delete",deleteThread:"Delete {title}",confirmDelete:"Delete this chat for good?",cancel:"Cancel",conversation:"Conversation",youSaid:"You said",teamSaid:"The team replied",loading:"Loading\u2026",message:"Message",placeholder:"Send a message",placeholderWaiting:"Answer above, or type to skip",send:"Send",stop:"Stop",stopping:"Stopping\u2026",attach:"Attach images",attachment:"Attachment",removeAttachment:"Remove {name}",notAnImage:"{name} is not a PNG, JPEG, GIF or WebP image.",imageTooLarge:"{name} is larger than {megabytes} MB.",imageUnreadable:"{name} could not be read.",copyMessage:"Copy message",copyReply:"Copy reply",copied:"Copied",editMessage:"Edit message",regenerate:"Regenerate",tryAgain:"Try again",previousVersion:"Previous version",nextVersion:"Next version",version:"Version {number} of {count}",latest:"Jump to latest",answersHeld:"{count} of {total} answered. The team goes on after the last.",reconnecting:"Connection lost. Reconnecting\u2026",tokenNeeded:"This chat needs an access token.",token:"Access token",signIn:"Sign in",signOut:"Sign out",dismiss:"Dismiss",notSent:"Not sent. {reason}",answersNotSent:"Your answer was not sent. {reason}",notOpened:"This chat could not be opened. {reason}",notStopped:"The run was not stopped. {reason}",notChanged:"That did not work. {reason}",cutOff:"The reply was cut off. {reason}",unreachable:"The server could not be reached.",outdated:"This chat has moved on, and waits for an answer.",replyFinished:"The reply is complete. {text}"},Pe={...at,...Nl};var or=class{constructor(){this.text="";this.attachments=[]}take(){let e=Lr(this.text.trim(),this.attachments);return[this.text,this.attachments]=["",[]],e}putBack(e){this.text=[Ne(e),this.text].filter(Boolean).join(`

`),this.attachments=[...Gt(e),...this.attachments]}},cs=class extends W{constructor(){super(...arguments);this.draft=new or;this.strings=Pe;this.mode="ready";this.send=()=>{};this.stop=()=>{};this.refused=[];this.reading=0}static{this.properties={draft:{},strings:{},mode:{},refused:{state:!0},reading:{state:!0}}}focus(){this.renderRoot.querySelector("textarea")?.focus({preventScroll:!0})}async attach(t){let{draft:n}=this;this.reading++;let s=await Promise.all(t.map(i=>Xi(i,this.strings)));n.attachments=[...n.attachments,...s.filter(i=>typeof i!="string")],this.refused=s.filter(i=>typeof i=="string"),this.reading--}get sendable(){return!!(this.draft.text.trim()||this.draft.attachments.length)&&!this.reading&&(this.mode==="ready"||this.mode==="waiting")}render(){let{strings:t,draft:n,mode:s}=this,i=s==="stopping"?t.stopping:t.stop;return p`<form class="box" @submit=${this.submit}>
      ${this.refused.map(o=>p`<p role="alert">${o}</p>`)}
      ${n.attachments.length?p`<ul>
              ${n.attachments.map(o=>this.preview(o))}
            </ul>`:g}
      <textarea
        class="growing"
        rows="1"
        dir="auto"
        enterkeyhint="send"
        aria-label=${t.message}
        placeholder=${s==="waiting"?t.placeholderWaiting:t.placeholder}
        .value=${Qi(n.text)}
        @input=${this.typed}
        @keydown=${Qr}
        @paste=${this.pasted}
      ></textarea>
      <input type="file" hidden multiple accept=${Xr.join()} @change=${this.picked} />
      ${K("image",t.attach,()=>this.renderRoot.querySelector("input").click())}
      ${s==="running"||s==="stopping"?p`<button
              type="button"
              class="go halt"
              aria-label=${i}
              title=${i}
              ?disabled=${s==="stopping"}
              @click=${()=>(this.stop(),this.focus())}
            >
              ${ze("stop")}
            </button>`:p`<button
              class="go"
              aria-label=${t.send}
              title=${t.send}
              ?disabled=${!this.sendable}
            >
              ${ze("up")}
            </button>`}
    </form>`}preview(t){let n=()=>{this.draft.attachments=this.draft.attachments.filter(i=>i!==t),this.requestUpdate(),this.focus()},s=A(this.strings.removeAttachment,{name:Yr(t,this.strings)});return p`<li>
      ${Ue([t],()=>en(t,this.strings))}${K("close",s,n)}
    </li>`}typed(t){this.draft.text=t.target.value,this.requestUpdate()}pasted(t){let n=t.clipboardData;!n?.files.length||n.getData("text/plain")&&n.getData("text/html")||(t.preventDefault(),this.attach([...n.files]))}picked(t){let n=t.target;this.attach([...n.files]),n.value="",this.focus()}submit(t){t.preventDefault(),this.sendable&&(this.refused=[],this.send(this.draft.take()),this.focus())}static{this.styles=[ge,Be,O`
      form {
        display: grid;
        grid-template-columns: minmax(0, 1fr) auto auto;
        gap: 0 6px;
        align-items: end;
        padding: 9px 9px 9px 16px;
        box-shadow:
          0 1px 2px #0000000a,
          0 4px 16px #00000008;
      }
      textarea.growing {
        padding: 4px 0;
      }
      p,
      ul {
        grid-column: 1 / -1;
        margin: 4px 0 8px;
      }
      p {
        color: var(--_danger);
        font-size: 13px;
        overflow-wrap: anywhere;
      }
      ul {
        display: flex;
        flex-wrap: wrap;
        gap: 12px;
        padding: 0;
        list-style: none;
      }
      li {
        position: relative;
      }
      img {
        display: block;
        width: 60px;
        height: 60px;
        border: 1px solid var(--_border);
        border-radius: 8px;
        object-fit: cover;
      }
      li .tool {
        position: absolute;
        top: -8px;
        inset-inline-end: -8px;
        width: 24px;
        height: 24px;
        border: 1px solid var(--_border-strong);
        border-radius: 50%;
        background: var(--_surface);
      }
      li .icon {
        width: 12px;
        height: 12px;
      }
      form > .tool,
      .go {
        width: 32px;
        height: 32px;
        border-radius: 8px;
      }
      .go {
        display: grid;
        place-items: center;
        background: var(--_accent);
        color: var(--_on-accent);
      }
      .go .icon {
        stroke-width: 1.8;
      }
      .go:disabled {
        background: var(--_hover);
        color: var(--_muted);
        opacity: 1;
      }
      .halt {
        background: var(--_text);
        color: var(--_background);
      }
      .halt .icon {
        fill: currentColor;
      }
      @media (pointer: coarse) {
        form > .tool,
        .go {
          width: 40px;
          height: 40px;
        }
        textarea.growing {
          padding: 7px 0;
        }
      }
    `]}};customElements.define("cuecard-composer",cs);function J(r){return typeof r=="object"&&r!==null&&!Array.isArray(r)&&!Nr(r)}function me(r,e=kt){try{return e(r)}catch{return r}}function ar(r){let e=[],t={end:0,closers:""},n=!1;for(let a=0;a<r.length&&e.length<100;a++){let l=r[a];n?l==="\\"?a++:l==='"'&&(n=!1):l==='"'?n=!0:l==="}"||l==="]"?e.shift():l===","?t={end:a,closers:e.join("")}:(l==="{"||l==="[")&&(e.unshift(l==="{"?"}":"]"),t={end:a+1,closers:e.join("")})}let s=(n?'"':"")+e.join(""),i=r.slice(0,Math.max(0,r.lastIndexOf("\\"))),o=[r+s,i+s,r.slice(0,t.end)+t.closers];return(!n||r.length-i.length>5)&&o.splice(1,1),o.map(a=>me(a)).find(a=>typeof a=="object")??r}function D(r,e){if(typeof r=="string")return r;try{return JSON.stringify(r,null,e)??""}catch{return"\u2026"}}function lt(r){return Array.isArray(r)?r.map(lt).join(", "):D(r)}var eo=400,to={approved:"shield",approvedEdited:"shield",answered:"question",denied:"denied",skipped:"denied",expired:"denied"};function tn(r,e,t={}){let{decision:n,by:s,at:i,reason:o,editedArgs:a,answers:l,remember:d,remembered:u}=r;if(!Object.hasOwn(to,n))return g;let c=a?"approvedEdited":n,f=[s&&(s===t.user?e.byYou:A(e.byUser,{user:s})),t.subject,o,...Array.isArray(l)?l.map(x=>lt(x?.answer)):[],d&&e.alwaysAllowed,u&&e.allowedEarlier];return p`<div
    class="note decision"
    data-decision=${c}
    title=${i?new Date(i).toLocaleString():g}
  >
    ${M(to[c])}<span
      ><b>${e[c]}</b>
      ${f.filter(Boolean).join(" \xB7 ")}${jl(a,t.proposed)}</span
    >
  </div>`}function jl(r,e){let t=J(e)?e:{};return Object.entries(J(r)?r:{}).filter(([n,s])=>D(s)!==D(t[n])).map(([n,s])=>`${n}: ${D(s)}`).map(n=>n.length>eo?`${n.slice(0,eo)}\u2026`:n).map(n=>p` <span class="edit">${n}</span>`)}var ro=O`
  .note {
    display: flex;
    align-items: start;
    gap: 8px;
    color: var(--_muted);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .note > .icon {
    margin-top: 2px;
  }
  .note b {
    margin-inline-end: 4px;
    color: var(--_text);
    font-weight: 500;
  }
  [data-decision^="approved"] > .icon {
    color: var(--_success);
  }
  .note .edit {
    display: block;
    font: 12px / 20px var(--_mono);
  }
`;var lr="ask_user",no=new WeakMap;function Ct(r){let e=no.get(r);if(e?.revision!==r.revision){let t=r.children.map(Ct);e={revision:r.revision,invocations:[...r.invocations,...t.flatMap(n=>n.invocations)],asked:[...r.tools.filter(n=>n.interrupt||n.decision||n.name===lr),...t.flatMap(n=>n.asked)],failed:[...r.children.filter(n=>n.status==="failed"),...t.flatMap(n=>n.failed)]},no.set(r,e)}return e}function so(r){if(!r.requests.length)return[];let e=new Set([...r.tools.map(t=>t.interrupt),...r.children.flatMap(t=>t.requests)]);return r.requests.filter(t=>!e.has(t))}function rn(r,e){let t="invocations"in r?r.invocations.map(({id:n})=>n):[null];return e.decisions.filter(n=>!n.callId&&t.some(s=>s===n.subagentRunId))}function Rt(r,e){let t=r.map(n=>n.metadata?.approvers);return t.length?t.every(Boolean)?A(e.waitingFor,{approvers:[...new Set(t)].join(", ")}):e.suspended:e.waiting}function us(r,e){let t=r.tools.findLast(s=>s.status==="running"&&!s.card&&!s.interrupt&&!s.queued);if(t)return t.progress||t.label;for(let s of r.children.toReversed()){let i=s.status==="running"&&!s.queued&&us(s,e);if(i)return`${s.title} \u203A ${i.split(" \u203A ").at(-1)}`}if(r.requests.length)return null;let n=r.parts.at(-1);return!n||n.kind==="call"||n.done?e.working:n.kind==="reasoning"?e.thinking:e.writing}function vs(){return{async:!1,breaks:!1,extensions:null,gfm:!0,hooks:null,pedantic:!1,renderer:null,silent:!1,tokenizer:null,walkTokens:null}}var Me=vs();function Io(r){Me=r}var Pt={exec:()=>null};function dt(r){let e=[];return t=>{let n=Math.max(0,Math.min(3,t-1)),s=e[n];return s||(s=r(n),e[n]=s),s}}var Po=/(^|[^\[])\^/g;function y(r,e=""){let t=typeof r=="string"?r:r.source,n={replace:(s,i)=>{let o=typeof i=="string"?i:i.source;return o=o.replace(Po,"$1"),t=t.replace(s,o),n},getRegex:()=>new RegExp(t,e)};return n}var ms=((r="")=>{try{return!!new RegExp("(?<=1)(?<!1)"+r)}catch{return!1}})(),Oo=/(?!-[ \t])(?:\|[ \t]*)?:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)*(?:\|[ \t]*)?/,Mo=y(/^ *([^\n ][^\n]*)\n {0,3}(delimiter)/).replace("delimiter",Oo).getRegex(),ps=/\[[\t\fxX\p{Z}]\]/u,Lo={codeRemoveIndent:/^(?: {0,3}\t| {1,4})/gm,codeTrailingBlankLine:/\n[ \t]+$/,listInterruptsParagraph:/^ {0,3}(?:[*+-]|0{0,8}1[.)])[ \t]+[^ \t\n]/,indentCodeCompensation:/^( {1,3})(?:`{3}|~{3})/,beginningSpace:/^[ \t]{1,3}/,endingHash:/#$/,startingSpaceChar:/^ /,endingSpaceChar:/ $/,endingSpaceTabChar:/[ \t]$/,nonSpaceChar:/[^ ]/,newLineCharGlobal:/\n/g,tabCharGlobal:/\t/g,leadingSpaceTab:/^[ \t]+/,leadingSpaceTabGlobal:/^[ \t]+/gm,multipleSpaceGlobal:/\s+/g,multipleSpaceTabGlobal:/[ \t\r\n]+/g,blankLine:/^[ \t]*$/,doubleBlankLine:/\n[ \t]*\n[ \t]*$/,textIndentedContinuation:/^(?:\n(?: {4}| {0,3}\t)[ \t]*[^ \t\n][^\n]*)+/,blockquoteStart:/^ {0,3}>/,blockquoteSetextReplace:/\n {0,3}((?:=+|-+)[ \t]*)(?=\n|$)/g,blockquoteSetextReplace2:/^ {0,3}>[ \t]?/gm,blockquoteMarkerWhitespace:/^( {0,3}>)(\t[ \t]*)/gm,blockquoteFenceOpen:/^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/,blockquoteFenceClose:/^ {0,3}(`{3,}|~{3,})[ \t]*$/,blockquoteListItemStart:/^ {0,3}(?:[*+-]|\d{1,9}[.)])(?:[ \t]|$)/,nestedBlockMarker:/^ {0,3}(?:(?:[*+-]|\d{1,9}[.)])(?: |$)|> ?)/,onlyMarkers:/^[-*+>\d.) \t]*[-*+>.)][ \t]*$/,listSetextUnderline:/^ {0,3}(?:=+|-+)[ \t]*$/,setextContinuationIndent:/\n[ \t]+/g,listReplaceNesting:/^ {1,4}(?=( {4})*[^ ])/g,listIsTask:y(/^marker[ \t]+\S/,"u").replace("marker",ps).getRegex(),listReplaceTask:y(/^marker[ \t]+/,"u").replace("marker",ps).getRegex(),listTaskCheckbox:ps,anyLine:/\n.*\n/,hrefBrackets:/^<([^\n]*)>$/,tableHeader:y(/^header(?:\n|$)/).replace("header",Mo).getRegex(),tableDelimiter:/[:|]/,tableDelimiterRow:y(/^(?=[- \t]*[:|])[ \t]*delimiter$/).replace("delimiter",Oo).getRegex(),tableContent:/[^ \t\r\n]/,tableRowBlankLine:/\n[ \t]*$/,tableAlignChars:/^\||\|[ \t]*$/g,tableAlignRight:/^[ \t]*-+:[ \t]*$/,tableAlignCenter:/^[ \t]*:-+:[ \t]*$/,tableAlignLeft:/^[ \t]*:-+[ \t]*$/,startATag:/^<a /i,endATag:/^<\/a>/i,startPreScriptTag:/^<(pre|code|kbd|script)(\s|>)/i,endPreScriptTag:/^<\/(pre|code|kbd|script)(\s|>)/i,startAngleBracket:/^</,endAngleBracket:/>$/,pedanticHrefTitle:/^([^'"]*[^\s])\s+(['"])(.*)\2/,unicodeAlphaNumeric:/[\p{L}\p{N}\p{M}\p{Cf}]/u,backtickRunOrEscape:/`+|\\([\p{P}\p{S}])/gu,numericCharacterReference:/&#(?:(\d{1,7})|[Xx]([A-Fa-f0-9]{1,6}));/,numericCharacterReferenceOrAmpersand:/&#(?:(\d{1,7})|[Xx]([A-Fa-f0-9]{1,6}));|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/g,escapeTest:/[&<>"']/,escapeReplace:/[&<>"']/g,escapeTestNoEncode:/[<>"']|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/,escapeReplaceNoEncode:/[<>"']|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/g,caret:Po,percentDecode:/%25/g,unchangedUrl:/^[\w\-.!~*'();/?:@&=+$,#%]*$/,findPipe:/\|/g,splitPipe:/ \|/,slashPipe:/\\\|/g,carriageReturn:/\r\n|\r/g,spaceLine:/^ +$/gm,notSpaceStart:/^\S*/,endingNewline:/\n$/,listItemRegex:r=>new RegExp(`^( {0,3}${r})((?:[	 ][^\\n]*)?(?:\\n|$))`),nextBulletRegex:dt(r=>new RegExp(`^ {0,${r}}(?:[*+-]|\\d{1,9}[.)])((?:[ 	][^\\n]*)?(?:\\n|$))`)),hrRegex:dt(r=>new RegExp(`^ {0,${r}}((?:-[ 	]*){3,}|(?:_[ 	]*){3,}|(?:\\*[ 	]*){3,})(?:\\n+|$)`)),fencesBeginRegex:dt(r=>new RegExp(`^ {0,${r}}(?:\`{3,}(?=[^\`\\n]*(?:\\n|$))|~~~)`)),headingBeginRegex:dt(r=>new RegExp(`^ {0,${r}}#{1,6}(?:[ \\t\\n]|$)`)),pedanticHeadingBeginRegex:dt(r=>new RegExp(`^ {0,${r}}#`)),htmlBeginRegex:dt(r=>new RegExp(`^ {0,${r}}(?:</?(?:${ks})(?:[ \\t]+|\\n|$|/?>)|<(?:(?:script|pre|style|textarea)(?:[\\s>]|$)|!--)|<\\?|<![A-Za-z]|<!\\[CDATA\\[)`,"i")),blockquoteBeginRegex:dt(r=>new RegExp(`^ {0,${r}}>`)),nestedContainerMarkers:/^(?: {0,3}(?:(?:[*+-]|\d{1,9}[.)])[ \t]+|>[ \t]?))+/,nestedListMarkerSpace:/^([*+-]|\d{1,9}[.)])[ \t]+/,listTextInterrupt:/^(?:[><]|#{1,6}(?:[ \t]|$)|```|~~~|(?:[*+-]|\d{1,9}[.)])(?:[ \t]|$)|(?:=+|-+)[ \t]*$|(?:[-*_][ \t]*){3,}$)|\|/,orderedListText:/^ {0,3}\d{1,9}[.)][ \t]+[^ \t\n]/},Dl=/^(?:[ \t]*(?:\n|$))+/,Ul=/^((?: {4}| {0,3}\t)[^\n]+(?:\n(?:[ \t]*(?:\n|$))*)?)+/,zl=/^ {0,3}(`{3,}(?=[^`\n]*(?:\n|$))|~{3,})([^\n]*)(?:\n|$)(?:|([\s\S]*?)(?:\n|$))(?: {0,3}(?:(?=`)\1`*|(?=~)\1~*)[ \t]*(?=\n|$)|$)/,bn=/^ {0,3}((?:-[\t ]*){3,}|(?:_[ \t]*){3,}|(?:\*[ \t]*){3,})(?:\n+|$)/,Bl=/^ {0,3}(#{1,6})(?=[ \t\n]|$)([^\n]*)(?:\n+|$)/,Fe=/ {0,3}#{1,6}(?:[ \t\n]|$)/,qo=/ {0,3}(?:[*+-]|\d{1,9}[.)])/,ks="address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|menuitem|meta|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul",$s=y(" {0,3}(?:</?(?:tag)(?:[ \\t]+|\\n|/?>)|<(?:(?:script|pre|style|textarea)(?:[\\s>]|$)|!--)|<\\?|<![A-Za-z]|<!\\[CDATA\\[)").replace("tag",ks).getRegex(),No=/^(?!bull |blockCode|fences|blockquote|heading|html)((?:lineChar|\n(?![ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html))+?)\n {0,3}(=+|-+)[ \t]*(?:\n+|$)/,Ot=(r,e,t=Lo.listInterruptsParagraph)=>y(r).replace(/listInterrupt/g,t).replace(/bull/g,qo).replace(/blockCode/g,/(?: {4}| {0,3}\t)/).replace(/fences/g,/ {0,3}(?:`{3,}(?=[^`\n]*(?:\n|$))|~{3,})/).replace(/blockquote/g,/ {0,3}>/).replace(/heading/g,e).replace(/hr/g,/ {0,3}(?:(?:-[\t ]*){3,}|(?:_[ \t]*){3,}|(?:\*[ \t]*){3,})(?:\n+|$)/).replace(/html/g,$s).getRegex(),Hl=Ot(y(No).replace("lineChar",/[^\n]/).getRegex(),Fe),Fl=/^(?!listInterrupt|fences|blockquote|heading|html)((?:[^\n]|\n(?![ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html))+?)\n {0,3}(=+|-+)[ \t]*(?:\n+|$)/,Vl=/^(?:bull |blockCode)/,Wl=/^(?:[ \t]*(?:\n|$)|listInterrupt|fences|blockquote|heading|hr|html)/,Jl=/\n(?:[ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html)/,E={...Lo,lheadingStartBlocker:Ot(Vl,Fe),lheadingLineInterrupt:Ot(Wl,Fe),lheadingContInterrupt:Ot(Jl,Fe)},jo=/^([^\n]+(?:\n(?!hr|heading|lheading|blockquote|fences|list|html|table|[ \t]+\n)[^\n]+)*)/,Gl=/^[^\n]+/,Ss=/(?!\s*\])(?:\\[\s\S]|[^\[\]\\\n]|\n(?![ \t]*\n))+/,Kl=y(/^ {0,3}\[(label)\]:[ \t]*(?:\n[ \t]*)?([^<\x00-\x20\x7f][^\x00-\x20\x7f]*|<(?:\\.|[^\n<>\\])*>)(?:(?:[ \t]+(?:\n[ \t]*)?|[ \t]*\n[ \t]*)(title))?[ \t]*(?:\n+|$)/).replace("label",Ss).replace("title",/(?:"(?:\\[^\n]|\\(?=\n)|[^"\\\n]|\n(?![ \t]*\n))*"|'(?:\\[^\n]|\\(?=\n)|[^'\\\n]|\n(?![ \t]*\n))*'|\((?:\\[^\n]|\\(?=\n)|[^()\\\n]|\n(?![ \t]*\n))*\))/).getRegex(),Zl=y(/^(bull)([ \t][^\n]*?)?(?:\n|$)/).replace(/bull/g,qo).getRegex(),As=/<!--(?:-?>|[\s\S]*?(?:-->|$))/,Do=/[ \t]+[a-zA-Z:_][\w.:-]*(?:[ \t]*=[ \t]*"[^"\n]*"|[ \t]*=[ \t]*'[^'\n]*'|[ \t]*=[ \t]*[^\s"'=<>`]+)?/,Ql=y("^ {0,3}(?:<(script|pre|style|textarea)(?:[\\s>]|$)[\\s\\S]*?(?:</(?:script|pre|style|textarea)>[^\\n]*\\n*|$)|comment[^\\n]*(\\n+|$)|<(?=\\?)[\\s\\S]*?(?:\\?>[^\\n]*\\n*|$)|<![A-Z][\\s\\S]*?(?:>[^\\n]*\\n*|$)|<!\\[CDATA\\[[\\s\\S]*?(?:\\]\\]>[^\\n]*\\n*|$)|</?(tag)(?:[ \\t]+|\\n|/?>|$)[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$)|<(?!(?:script|pre|style|textarea)(?![a-z0-9-]))([a-z][a-z0-9-]*)(?:attribute)*?[ \\t]*/?>(?=[ \\t]*(?:\\n|$))[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$)|</[a-z][a-z0-9-]*[ \\t]*>(?=[ \\t]*(?:\\n|$))[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$))","i").replace("comment",As).replace("tag",ks).replace("attribute",Do).getRegex(),wn=(r,e=Fe,t=!1)=>y(jo).replace("hr",bn).replace("heading",e).replace("|lheading","").replace(t?"table":"|table",t?E.tableHeader:"").replace("blockquote"," {0,3}>").replace("fences"," {0,3}(?:`{3,}(?=[^`\\n]*(?:\\n|$))|~~~)[^\\n]*(?:\\n|$)").replace("list",r).replace("html",$s).getRegex(),Uo=wn(E.listInterruptsParagraph),zo=wn(E.listInterruptsParagraph,Fe,!0);function Yl(r){return r===zo?Uo:r}var Ts=/ {0,3}(?:[*+-]|\d{1,9}[.)])(?:[ \t]|\n|$)/,Xl=wn(Ts),io=/ {0,3}> ?(?:(?!blank)(paragraph)|[^\n]*)(?:\n|$)/,Bo=r=>y(/^(first)(?:next)*/).replace("first",y(io).replace("blank",/[ \t]*(?:\n|$)| {4}/).getRegex()).replace("next",y(io).replace("blank",/[ \t]*(?:\n|$)/).getRegex()).replace(/paragraph/g,r).getRegex(),ed=Bo(Xl),_s={blockquote:ed,code:Ul,def:Kl,fences:zl,heading:Bl,hr:bn,html:Ql,lheading:Hl,lheadingAfterDef:Ot(Fl,Fe),list:Zl,newline:Dl,paragraph:Uo,table:Pt,text:Gl},td=y(/ {0,3}<(?:(?!(?:script|pre|style|textarea)(?![a-z0-9-]))[a-z][a-z0-9-]*(?:attribute)*?[ \t]*\/?|\/[a-z][a-z0-9-]*[ \t]*)>[ \t]*(?:\n|$)/,"i").replace("attribute",Do).getRegex(),rd=y(/^header(?:\n((?:(?![ \t]*\n|hr|heading|blockquote|code|fences|list|html|tagLine)[^\n]*(?:\n|$))*)\n*|$)/,"i").replace("header",Mo).replace("hr",bn).replace("heading",Fe).replace("blockquote"," {0,3}>").replace("code","(?: {4}| {0,3}	)[^\\n]").replace("fences"," {0,3}(?:`{3,}(?=[^`\\n]*(?:\\n|$))|~~~)[^\\n]*(?:\\n|$)").replace("list",Ts).replace("html",$s).replace("tagLine",td).getRegex(),nd={..._s,table:rd,paragraph:zo},Ho=/ {0,3}#{1,6}(?:\s|$)/,sd=Ot(y(No).replace("lineChar",/./).getRegex(),Ho,/bull /),id={..._s,blockquote:Bo(wn(Ts,Ho)),html:y(`^ *(?:comment(?: *\\n|\\s*$)|<(tag)[\\s\\S]+?</\\1>(?: *\\n{2,}|\\s*$)|<tag(?:"[^"]*"|'[^']*'|\\s[^'"/>\\s]*)*?/?>(?: *\\n{2,}|\\s*$))`).replace("comment",As).replace(/tag/g,"(?!(?:a|em|strong|small|s|cite|q|dfn|abbr|data|time|code|var|samp|kbd|sub|sup|i|b|u|mark|ruby|rt|rp|bdi|bdo|span|br|wbr|ins|del|img)\\b)\\w+(?!:|[^\\w\\s@]*@)\\b").getRegex(),def:/^ *\[([^\]]+)\]: *<?([^\s>]+)>?(?: +(["(][^\n]+[")]))? *(?:\n+|$)/,heading:/^(#{1,6})(.*)(?:\n+|$)/,fences:Pt,lheading:/^(.+?)\n {0,3}(=+|-+) *(?:\n+|$)/,paragraph:y(jo).replace("hr",bn).replace("heading",` *#{1,6} *[^
]`).replace("|table","").replace("blockquote"," {0,3}>").replace("|fences","").replace("|list","").replace("|html","").replace("lheading",sd).getRegex()},od=/^\\([!"#$%&'()*+,\-./:;<=>?@\[\]\\^_`{|}~])/,ad=/^(`+)([^`]|[^`][\s\S]*?[^`])\1(?!`)/,Fo=/^( {2,}|\\)\n(?![ \t\n]*$)[ \t]*/,ld=/^(`+|[^`])(?:(?= {2,}\n)|[\s\S]*?(?:(?=[\\<!\[`*_]|\b_|$)|[^ ](?= {2,}\n)))/,Le=/[\p{P}\p{S}]/u,Mt=/[\s\p{P}\p{S}]/u,Lt=/[^\s\p{P}\p{S}]/u,dd=y(/^((?![*_])punctSpace)/,"u").replace(/punctSpace/g,Mt).getRegex(),cd=/[\p{Pi}\p{Ps}"']/u,Vo=/(?!~)[\p{P}\p{S}]/u,ud=/(?!~)[\s\p{P}\p{S}]/u,pd=/(?:[^\s\p{P}\p{S}]|~)/u,hd=y(/link|precode-code|html/,"g").replace("link",/\[(?:[^\[\]`]|(?<a>`+)[^`]+\k<a>(?!`))*?\]\((?:\\[\s\S]|[^\\\(\)]|\((?:\\[\s\S]|[^\\\(\)])*\))*\)/).replace("precode-",ms?"(?<!`)()":"(^^|[^`])").replace("code",/(?<b>`+)[^`]+\k<b>(?!`)/).replace("html",/<(?! )(?:[^<>]*?>|(?=[^<>]*<))/).getRegex(),Wo=/^(?:\*+(?:((?!\*)punct)|([^\s*]))?)|^_+(?:((?!_)punct)|([^\s_]))?/,fd=y(Wo,"u").replace(/punct/g,Le).getRegex(),gd=y(Wo,"u").replace(/punct/g,Vo).getRegex(),md=/^(?:\*+(?:((?!\*)(?!openQuote)punct)|([^\s*]))?)|^_+(?:((?!_)(?!openQuote)punct)|([^\s_]))?/,xd=y(md,"u").replace(/openQuote/g,cd).replace(/punct/g,Le).getRegex(),Jo="^[^_*]*?__[^_*]*?\\*[^_*]*?(?=__)|[^*]+(?=[^*])|(?!\\*)punct(\\*+)(?=[\\s]|$)|notPunctSpace(\\*+)(?!\\*)(?=punctSpace|$)|(?!\\*)punctSpace(\\*+)(?=notPunctSpace)|[\\s](\\*+)(?!\\*)(?=punct)|(?!\\*)punct(\\*+)(?!\\*)(?=punct)|notPunctSpace(\\*+)(?=notPunctSpace)",bd=y(Jo,"gu").replace(/notPunctSpace/g,Lt).replace(/punctSpace/g,Mt).replace(/punct/g,Le).getRegex(),wd=y(Jo,"gu").replace(/\(\?=\[\\s\]\|\$\)/g,"(?=~*(?:[\\s]|$))").replace(/\(\?=punctSpace\|\$\)/g,"(?=~*(?:punctSpace|$))").replace(/\(\?=notPunctSpace\)/g,`(?=~*${Lt.source})`).replace(/\(\?=punct\)/g,"(?=~*punct)").replace(/notPunctSpace/g,pd).replace(/punctSpace/g,ud).replace(/punct/g,Vo).getRegex(),yd="^[^_*]*?__[^_*]*?\\*[^_*]*?(?=__)|[^*]+(?=[^*])|(?!\\*)punct(\\*+)(?=[\\s]|$)|notPunctSpace(\\*+)(?!\\*)(?=punctSpace|$)|(?!\\*)[\\s](\\*+)(?=notPunctSpace)|[\\s](\\*+)(?!\\*)(?=punct)|(?!\\*)punct(\\*+)(?!\\*)(?=punct)|(?:(?!\\*)punct|notPunctSpace)(\\*+)(?!\\*)(?=notPunctSpace)",vd=y(yd,"gu").replace(/notPunctSpace/g,Lt).replace(/punctSpace/g,Mt).replace(/punct/g,Le).getRegex(),kd=y("^[^_*]*?\\*\\*[^_*]*?_[^_*]*?(?=\\*\\*)|[^_]+(?=[^_])|(?!_)punct(_+)(?=[\\s]|$)|notPunctSpace(_+)(?!_)(?=punctSpace|$)|(?!_)punctSpace(_+)(?=notPunctSpace)|[\\s](_+)(?!_)(?=punct)|(?!_)punct(_+)(?!_)(?=punct)","gu").replace(/notPunctSpace/g,Lt).replace(/punctSpace/g,Mt).replace(/punct/g,Le).getRegex(),$d="^[^_*]*?\\*\\*[^_*]*?_[^_*]*?(?=\\*\\*)|[^_]+(?=[^_])|(?!_)punct(_+)(?=[\\s]|$)|notPunctSpace(_+)(?!_)(?=punctSpace|$)|(?!_)[\\s](_+)(?=notPunctSpace)|[\\s](_+)(?!_)(?=punct)|(?!_)punct(_+)(?!_)(?=punct)|(?:(?!_)punct|notPunctSpace)(_+)(?!_)(?=notPunctSpace)",Sd=y($d,"gu").replace(/notPunctSpace/g,Lt).replace(/punctSpace/g,Mt).replace(/punct/g,Le).getRegex(),Ad=y(/^~~?(?:((?!~)punct)|[^\s~])/,"u").replace(/punct/g,Le).getRegex(),Td="^[^~]+(?=[^~])|(?!~)punct(~~?)(?=[\\s]|$)|notPunctSpace(~~?)(?!~)(?=punctSpace|$)|(?!~)punctSpace(~~?)(?=notPunctSpace)|[\\s](~~?)(?!~)(?=punct)|(?!~)punct(~~?)(?!~)(?=punct)|notPunctSpace(~~?)(?=notPunctSpace)",_d=y(Td,"gu").replace(/notPunctSpace/g,Lt).replace(/punctSpace/g,Mt).replace(/punct/g,Le).getRegex(),Ed=/\\([!"#$%&'()*+,\-./:;<=>?@\[\]\\^_`{|}~])/g,Cd=y(/(`+)(?:[^`]|[^`][\s\S]*?[^`])\1(?!`)|`+|\\(punct)/,"gu").replace(/punct/g,Le).getRegex(),Rd=y(/^<(scheme:[^ \x00-\x1f<>]*|email)>/).replace("scheme",/[a-zA-Z][a-zA-Z0-9+.-]{1,31}/).replace("email",/[a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]+(@)[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?(?:\.[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?)+(?![-_])/).getRegex(),Id=y(As).replace("(?:-->|$)","-->").getRegex(),Pd=y("^comment|^</[a-zA-Z][a-zA-Z0-9-]*\\s*>|^<[a-zA-Z][a-zA-Z0-9-]*(?:attribute)*?\\s*/?>|^<\\?[\\s\\S]*?\\?>|^<![a-zA-Z][\\s\\S]*?>|^<!\\[CDATA\\[[\\s\\S]*?\\]\\]>").replace("comment",Id).replace("attribute",/\s+[a-zA-Z:_][\w.:-]*(?:\s*=\s*"[^"]*"|\s*=\s*'[^']*'|\s*=\s*[^\s"'=<>`]+)?/).getRegex(),Go=/\[(?:\\[\s\S]|[^\[\]\\])*\]/,pn=y(/(?:\[(?:brackets|\\[\s\S]|[^\[\]\\])*\]|\\[\s\S]|`+(?!`)[^`]*?`+(?!`)|``+(?=\])|[^\[\]\\`])*?/).replace("brackets",Go).getRegex(),yn=/\\[^ \t\n\x00-\x1f]|\\(?=[ \t\n])|[^ \t\n\x00-\x1f\\()]/,Od=y(/\((?:char)*\)/).replace("char",yn).getRegex(),Md=y(/\((?:char|p1)*\)/).replace("char",yn).replace("p1",Od).getRegex(),Ld=y(/\((?:char|p2)*\)/).replace("char",yn).replace("p2",Md).getRegex(),qd=y(/(?!<)(?:char|p3)+/).replace("char",yn).replace("p3",Ld).getRegex(),Nd=y(/^!?\[(label)\]\([ \t\n]*(href)(?:(?:[ \t]+(?:\n[ \t]*)?|\n[ \t]*)(title))?[ \t\n]*\)/).replace("label",pn).replace("href",y(/<(?:\\.|[^\n<>\\])*>|bareHref|(?=\))/).replace("bareHref",qd).getRegex()).replace("title",/"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'|\((?:\\[\s\S]|[^()\\])*\)/).getRegex(),jd=y(/^!?\[(label)\]\[(ref)\]/).replace("label",pn).replace("ref",Ss).getRegex(),Dd=y(/^!?\[(ref)\](?:\[\])?/).replace("ref",Ss).getRegex(),oo=/(?!\s*\])(?:\\[\s\S]|[^\[\]\\]){1,999}/,Ud=y(/(?:[^\[\]\\`]*(?:\[(?:brackets|\\[\s\S]|[^\[\]\\])*\]|\\[\s\S]|`+(?!`)[^`]*?`+(?!`)|``+(?=\]))){0,999}?[^\[\]\\`]*?/).replace("brackets",Go).getRegex(),zd=y("reflink|nolink(?!\\()","g").replace("reflink",y(/^!?\[(label)\]\[(ref)\]/).replace("label",Ud).replace("ref",oo).getRegex()).replace("nolink",y(/^!?\[(ref)\](?:\[\])?/).replace("ref",oo).getRegex()).getRegex(),Es=/[hH][tT][tT][pP][sS]?|[fF][tT][pP]/,Bd=/(?:[\w-]|\\[-_])/,Hd=/\\?\.(?=[a-zA-Z0-9])/,Cs=y(/(?:char+dot)+char*[a-zA-Z0-9](?!char|dot)/).replace(/char/g,Bd).replace(/dot/g,Hd).getRegex(),Fd=y(/(?:[A-Za-z0-9._+-]|\\[._+-])+(@)domain/).replace("domain",Cs).getRegex(),Vd=y(/(?:mailto:email|xmpp:email(?:\/[A-Za-z0-9@.]+)?)/).replace(/email/g,/(?:[A-Za-z0-9._+-]|\\[._+-])+@domain/).replace(/domain/g,Cs).getRegex(),Rs={anyPunctuation:Ed,anyPunctuationOutsideCode:Cd,autolink:Rd,blockSkip:hd,br:Fo,code:ad,del:Pt,delLDelim:Pt,delRDelim:Pt,emStrongLDelim:fd,emStrongRDelimAst:bd,emStrongRDelimUnd:kd,escape:od,link:Nd,nolink:Dd,punctuation:dd,reflink:jd,reflinkSearch:zd,tag:Pd,text:ld,url:Pt},Wd={...Rs,emStrongLDelim:xd,emStrongRDelimAst:vd,emStrongRDelimUnd:Sd,link:y(/^!?\[(label)\]\((.*?)\)/).replace("label",pn).getRegex(),reflink:y(/^!?\[(label)\]\s*\[([^\]]*)\]/).replace("label",pn).getRegex()},Jd=/(?:[\w-]+\.){0,10}?[a-zA-Z0-9-]*_(?:[\w-]*\.[\w-]+|[\w-]+|(?=[^\s<]))(?!\.?[\w-])/;function Ko(r){return y(/^(?:emailHead[^a-zA-Z0-9](?=emailProtocol)|(`+|~+|[^`~])(?:(?=[`~])|(?= {2,}\n)|emailAhead[\s\S]*?(?:(?=[\\<!\[`*~_]|\b_|protocolStart(?:protocol):\/\/|wwwStart|$)|[^ ](?= {2,}\n)|[^a-zA-Z0-9](?=emailProtocol)emailTail)))/).replace("emailHead",r?/[A-Za-z0-9.+-]+(?=@)|/:"").replace("emailAhead",r?/(?=[a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-]+@)|/:"").replace("emailTail",r?/|[^a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-](?=[a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-]+@)/:"").replace("protocolStart",ms?"(?<![a-zA-Z])":"").replace("protocol",Es).replace(/emailProtocol/g,/(?:mailto|xmpp):/).replace("wwwStart",ms?"(?<![^\\s*_~(])www\\.":"www\\.").getRegex()}function Zo(r){return y(r).replace(/\{2,\}/g,"*").getRegex()}var ur={...Rs,emStrongRDelimAst:wd,emStrongLDelim:gd,delLDelim:Ad,delRDelim:_d,url:y(/^emailProtocol|^((?:protocol):\/\/|www\.)(?!invalidDomain)(?:[a-zA-Z0-9\-]+\.?)+[^\s<]*|^email/).replace("invalidDomain",Jd).replace("emailProtocol",Vd).replace("protocol",Es).replace("email",Fd).getRegex(),del:/^(~~?)(?=[^\s~])((?:\\[\s\S]|[^\\])*?(?:\\[\s\S]|[^\s~\\]))\1(?=[^~]|$)/,text:Ko(!0)},Qo={...ur,br:y(Fo).replace("{2,}","*").getRegex(),text:Zo(ur.text)},xs={bare:y(/(^|[^A-Za-z0-9._+\\-]|\\(?![._+-]))(?:[A-Za-z0-9._+-]|\\[._+-])+(?=@domain)/,"g").replace("domain",Cs).getRegex(),urlStart:y(/^(?:(?:protocol):\/\/|www\.[a-zA-Z0-9-]|(?:mailto|xmpp):)/).replace("protocol",Es).getRegex(),text:Ko(!1)},Gd={...xs,text:Zo(xs.text)};function Kd(r){if(r.url===ur.url){if(r.text===ur.text)return xs;if(r.text===Qo.text)return Gd}}var ut={normal:_s,gfm:nd,pedantic:id},le={normal:Rs,gfm:ur,breaks:Qo,pedantic:Wd},Zd={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;","'":"&#39;"},ao=r=>Zd[r];function ne(r,e){if(e){if(E.escapeTest.test(r))return r.replace(E.escapeReplace,ao)}else if(E.escapeTestNoEncode.test(r))return r.replace(E.escapeReplaceNoEncode,ao);return r}function Qd(r){return E.numericCharacterReference.test(r)?r.replace(E.numericCharacterReferenceOrAmpersand,(e,t,n)=>{if(t===void 0&&n===void 0)return"&amp;";let s=t===void 0?Number.parseInt(n,16):Number.parseInt(t,10);return s===0||s>1114111||s>=55296&&s<=57343?"\uFFFD":s===38?"&amp;":String.fromCodePoint(s)}):r}function lo(r){if(E.unchangedUrl.test(r))return r;try{r=encodeURI(r).replace(E.percentDecode,"%")}catch{return null}return r}function Yd(r){let e=[],t=0;for(let n=r.indexOf("|");n!==-1;n=r.indexOf("|",n+1)){let s=n;for(;s>t&&r[s-1]==="\\";)s--;(n-s)%2||(e.push(r.slice(t,n)),t=n+1)}return e.push(r.slice(t)),e}function bs(r,e){let t=r.includes("\\|"),n=t?Yd(r):r.split("|");if(E.tableContent.test(n[0])||n.shift(),n.length>0&&!E.tableContent.test(n[n.length-1])&&n.pop(),e)for(n.length>e&&(n.length=e);n.length<e;)n.push("");for(let s=0;s<n.length;s++){let i=n[s],o=i.search(E.tableContent);if(o===-1){n[s]="";continue}let a=i.length;for(;!E.tableContent.test(i[a-1]);)a--;let l=i.slice(o,a);n[s]=t?l.replace(E.slashPipe,"|"):l}return n}function ve(r,e){let t=r.length;for(;t>0&&r[t-1]===e;)t--;return r.slice(0,t)}function It(r){let e=r.length;for(;e>0;){let t=r.charCodeAt(e-1);if(t!==32&&t!==9&&t!==10)break;e--}return r.slice(0,e)}function co(r){let e=r.length;for(;e>0;){let n=r.charCodeAt(e-1);if(n!==32&&n!==9&&n!==10)break;e--}let t=r.indexOf(`
`,e);return t===-1?r:e===0?"":r.indexOf(`
`,t+1)===-1?r:r.slice(0,t)}function hn(r,e=!1){let t=e?E.multipleSpaceGlobal:E.multipleSpaceTabGlobal,n=r.trim().replace(t," ").toLowerCase();return n.includes("\u0131")?n.split("\u0131").map(s=>s.toUpperCase().toLowerCase()).join("\u0131"):n.toUpperCase().toLowerCase()}function uo(r,e){if(r.indexOf(e[0])===-1&&r.indexOf(e[1])===-1)return-1;let t=0;for(let n=0;n<r.length;n++)if(r[n]==="\\")n++;else if(r[n]===e[0])t++;else if(r[n]===e[1]&&(t--,t<0))return n;return t>0?-2:-1}var Xd=`?!.,:*_'"~`;function ec(r){return r>=48&&r<=57||r>=65&&r<=90||r>=97&&r<=122}function po(r,e,t,n){let s=0;for(let i=0;i<e;i++)r[i]===t?s--:r[i]===n&&s++;return s}function tc(r){let e=r.length,t,n;for(;e>0;){let s=r[e-1];if(s===")"){if(t??=po(r,e,"(",")"),t<=0)break;t--,e--}else if(s==="]"){if(n??=po(r,e,"[","]"),n<=0)break;n--,e--}else if(s===";"){let i=e-2;for(;i>=0&&ec(r.charCodeAt(i));)i--;e=i>=0&&i<e-2&&r[i]==="&"?i:e-1}else if(Xd.includes(s))e--;else break}return e}var Oe=new WeakMap,Is=0;function Ps(r){let e={"*":-1,_:-1},t=-1,n=r.length;for(let s=0;s<n;s++){let i=r[s];if(i!=="*"&&i!=="_"&&i!=="~")continue;let o=s===0?`
`:r[s-1],a=s+1;for(;a<n&&r[a]===i;)a++;o!==" "&&o!=="	"&&o!==`
`&&o!=="\r"&&o!=="\f"&&(i==="~"?t=s:e[i]=s),s=a-1}return{maskedSrc:r,lastPossibleEmStrongCloserIndex:e,lastPossibleDelCloserIndex:t}}function ho(r){let e={"*":[],_:[]},t={"*":[],_:[]},n=r.length;for(let i=0;i<n;i++){let o=r[i];if(o!=="*"&&o!=="_")continue;let a=i===0?`
`:r[i-1],l=i+1;for(;l<n&&r[l]===o;)l++;a!==" "&&a!=="	"&&a!==`
`&&a!=="\r"&&a!=="\f"&&(e[o].push(i),t[o].push(l-i)),i=l-1}let s={"*":[],_:[]};for(let i of["*","_"]){let o=t[i],a=new Array(o.length),l=0;for(let d=o.length-1;d>=0;d--)l+=o[d],a[d]=l;s[i]=a}return{closerRunStarts:e,closerCharSuffix:s}}function rc(r,e,t,n){let s=e===void 0?{}:Ps(e);t&&(s.tag=t),n&&(s.code=n,Is++);let i=Oe.get(r);i?i.push(s):Oe.set(r,[s])}function nc(r){let e=Oe.get(r);e&&(e.pop()?.code&&Is--,e.length===0&&Oe.delete(r))}function Yo(r,e,t){let n=Oe.get(r)?.at(-1);return n?.maskedSrc===e?n.lastPossibleEmStrongCloserIndex[t]:Ps(e).lastPossibleEmStrongCloserIndex[t]}function sc(r,e,t,n){let s=Oe.get(r)?.at(-1),i;s&&s.maskedSrc===e?(s.closerRunIndex||(s.closerRunIndex=ho(e)),i=s.closerRunIndex):i=ho(e);let o=i.closerRunStarts[t],a=0,l=o.length;for(;a<l;){let d=a+l>>>1;o[d]<n?a=d+1:l=d}return a<o.length?i.closerCharSuffix[t][a]:0}function Xo(r,e){let t=Oe.get(r)?.at(-1);return t?.maskedSrc===e?t.lastPossibleDelCloserIndex:Ps(e).lastPossibleDelCloserIndex}function ea(r,e){let t=Oe.get(r)?.at(-1)?.tag;return t&&t.currentSrc===e?t:void 0}function Os(r,e){let t=r.lastGt??=r.src.lastIndexOf(">");if(t<=e)return!1;let n=r.src,s=n.charCodeAt(e+1);return s===63?(r.lastPiEnd??=n.lastIndexOf("?>"))>=e+2:s===33?n.charCodeAt(e+2)===45&&n.charCodeAt(e+3)===45?(r.lastCommentEnd??=n.lastIndexOf("-->"))>=e+2:n.startsWith("<![CDATA[",e)?(r.lastCdataEnd??=n.lastIndexOf("]]>"))>=e+9:t>=e+3:!0}function ic(r,e){if(Is===0)return;let t=Oe.get(r)?.at(-1)?.code;return t&&t.currentSrc===e?t:void 0}function Ms(r,e){let t=e;for(;r.charCodeAt(t)===96;)t++;return t-e}function ta(r,e,t){for(;(e=r.indexOf("`",e))!==-1;){let n=Ms(r,e);if(n===t)return e;e+=n}return-1}function fn(r,e=0){let t=e,n="";for(let s of r)if(s==="	"){let i=4-t%4;n+=" ".repeat(i),t+=i}else n+=s,t++;return n}function ra(r,e,t){let n=t.blockquoteFenceClose.exec(r)?.[1];return n&&n[0]===e[0]&&n.length>=e.length}function oc(r,e){let t=0,n=0;for(;r[n]===" "||r[n]==="	";){let s=r[n]==="	"?4-t%4:1;if(t+s>e)return t<e?" ".repeat(t+s-e)+r.slice(n+1):r.slice(n);t+=s,n++}return r.slice(n)}function ac(r){let e="",t=0;for(let n=0;n<r.length;n++){let s=r[n],i="",o=0,a=0,l=0,d=0,u=0;for(;u<s.length&&l<d+4;u++)if(s[u]===" "||s[u]==="	")l+=s[u]===" "?1:4-l%4;else if(s[u]===">"&&(!e||o<t))i+=" ".repeat(l-i.length)+">",l++,o++,a=u+1,d=l+ +(s[a]===" "||s[a]==="	");else break;o!==t&&(e="");let c=o?i+" ".repeat(l-i.length)+s.slice(u):s,m=c.slice(d);if(e){if(!ra(m,e,E)){s[a]==="	"&&i.length%4!==3&&(i+=" ".repeat(4-i.length%4),a++),r[n]=i+s.slice(a);continue}e=""}else{if(E.blockquoteListItemStart.test(m))break;e=E.blockquoteFenceOpen.exec(m)?.[1]??"",t=o}r[n]=c}}var Ls=le.normal.tag,na=le.normal.autolink,sa=le.normal.code,fo=le.normal.anyPunctuationOutsideCode;function ia(r,e,t,n){if(t===sa){let i=Ms(r,e);if(!n.has(i)){let o=ta(r,e+i,i);if(o!==-1)return o+i-1;n.add(i)}return e+i-1}let s=t.exec(r.slice(e));return s?e+s[0].length-1:e}function lc(r,e){if(!r.includes("\\")||!r.includes("\\[")&&!r.includes("\\]"))return r;let t="",n=0,s;for(let i=0;i<r.length;i++){if(r[i]==="\\"&&r[i+1]!==void 0){(r[i+1]==="["||r[i+1]==="]")&&(t+=r.slice(n,i)+r[i+1],n=i+2),i++;continue}r[i]==="`"&&(i=ia(r,i,e.inline.code,s??=new Set))}return n===0?r:t+r.slice(n)}function go(r,e,t,n,s){let i=e.href,o=e.title||null,a=lc(r[1],s),l=r[0].charAt(0)==="!",d=n.state.inLink,u=n.state.linkEmitted,c=n.state.inRawBlock;n.state.inLink=!0,n.state.linkEmitted=!1;let m,f=!1,x=!1;try{m=n.inlineTokens(r[1]),f=n.state.linkEmitted,x=!0}finally{n.state.linkEmitted=u,n.state.inLink=d,(l||!x)&&(n.state.inRawBlock=c)}if(!l){if(f){n.state.inRawBlock=c;return}n.state.linkEmitted=!0}return{type:l?"image":"link",raw:t,href:i,title:o,text:a,tokens:m}}function dc(r,e,t,n){let s=t.other.indentCodeCompensation.exec(r);if(s===null)return e;let i=s[1].length;return e.split(`
`).map(o=>{let a=t.other.beginningSpace.exec(o);if(a===null)return o;let[l]=a,d=l.indexOf("	");if(d!==-1&&d<i){if(n)return" ".repeat(4-i)+o.slice(d+1);if(r[i]==="~")return o}return o.slice(Math.min(l.length,i))}).join(`
`)}function nn(r,e,t){return r.includes("	")?r.replace(t.leadingSpaceTab,n=>fn(n,e)):r}function sn(r){let e=r.indexOf(`
`);return e<0?r:r.slice(0,e)}function on(r,e,t){let n=e.listTextInterrupt.exec(r);return!n||t&&n[0]==="|"}function mo(r,e,{other:t}){if(r==="?")return r;if(r)return ra(e,r,t)?"":r;let n=0;for(;n<3&&e[n]===" ";)n++;return e[n]==="<"||e[n]===">"||t.blockquoteListItemStart.test(e)?"?":e[n]!=="`"&&e[n]!=="~"?"":t.blockquoteFenceOpen.exec(e)?.[1]??""}function cc(r,e,t,n,s){let i=t.split(`
`),o=0,a=0;for(let l of r){if(!e.startsWith(l.raw,o))return;let d=a,u=l.raw.split(`
`);if(o+=l.raw.length,a+=u.length-1,l.type!=="code"||l.codeBlockStyle==="indented")continue;let c=u.at(-1)?u:u.slice(0,-1),m=s.blockquoteFenceOpen.exec(c[0])?.[1],f=s.blockquoteFenceClose.exec(c.at(-1))?.[1];if(!m)continue;let x=s.indentCodeCompensation.exec(l.raw)?.[1].length??0,v=i.slice(d+1,d+c.length-(f?.[0]===m[0]&&f.length>=m.length?1:0));if(!v.some(w=>w.includes("	")))continue;let h=v.map(w=>oc(w,n+x)).join(`
`);l.text=!h||h.endsWith(`
`)?h+`
`:h}}function xo(r,e,t){let n=r,s=0,i=r.startsWith(" >")?1:0,o=!0,a;for(;!e.test(n)&&(a=t.other.nestedBlockMarker.exec(n));){let d=r.length-n.length+a[0].search(t.other.nonSpaceChar);o&&(s+=d-i,i=d),o=r[d]!==">",n=n.slice(a[0].length),o||(i=r.length-n.length)}let l=r.search(t.other.nonSpaceChar);return l>1&&r[l]===">"?[n,-1]:[n,o?s+r.length-n.length+n.search(t.other.nonSpaceChar)-i:s]}function bo(r,e){return e.orderedListText.test(r)&&!e.listInterruptsParagraph.test(r)}function uc(r,e,t){let n="",s;for(;s=t.other.nestedListMarkerSpace.exec(r);){let i=fn(s[0],e);if(n+=i,e+=i.length,r=r.slice(s[0].length),i.length-s[1].length>4)break}return n+r}function wo(r,e,t,n,s){if(!e.includes("<"))return!1;let i=n.inline.tag===Ls,o=n.inline.autolink===na,a=i||o?ea(s,r)??{src:r,currentSrc:r}:void 0,l=a?a.src.length-r.length:0,d=a?a.lastGt??=a.src.lastIndexOf(">"):0;if(i&&o&&d<=l+t)return!1;let u;for(let c=0;c<e.length;c++){if(e[c]==="\\"){c++;continue}if(e[c]==="`"){c=ia(e,c,n.inline.code,u??=new Set);continue}if(e[c]!=="<")continue;let m=l+t+c;if(i&&o&&d<=m)return!1;let f=r.slice(t+c),x=(!i||Os(a,m)?n.inline.tag.exec(f):null)||(!o||d>m?n.inline.autolink.exec(f):null);if(x){if(x[0].length>e.length-c)return!0;c+=x[0].length-1}}return!1}function gn(r){if(!r)return!1;let e=r.length-1;for(;e>=0&&r[e].type==="space";){if(r[e].raw.includes(`
`))return!1;e--}let t=r[e];return!t||t.raw.endsWith(`
`)?!1:t.type==="paragraph"||t.type==="text"||t.type==="def"?!0:t.type==="list"?gn(t.items.at(-1)?.tokens):t.type==="blockquote"?gn(t.tokens):!1}var yo=new WeakMap;function vo(r,e){if(r.ahead&&(r.ahead.left-=e)<0)throw new Error}function pc(r,e,t,n){let{state:s,inlineQueue:i,tokens:o}=r,{links:a}=o;t.left-=e.length,t.depth++,r.state={...s,top:!1,lineColumn:n,ahead:t},r.inlineQueue=[],o.links=Object.create(null);try{return gn(r.blockTokens(e,[]))}catch{return!0}finally{r.state=s,r.inlineQueue=i,o.links=a,t.depth--}}function ko(r,e){return r.includes("	")&&r.split(`
`).some(t=>e.tableDelimiterRow.test(t.trimStart().replace(e.nestedContainerMarkers,"")))}function an(r,e){return e?.lineColumn?.(r.length-r.indexOf(`
`)-1)===-1}function ln(r,e){if(!r||!e.other.tableDelimiter.test(r[2]))return;let t=bs(r[1]),n=bs(r[2]);if(t.length===n.length)return[t,n]}var hc=new Set(["code","heading","hr","html","table"]),X=class oa{options;rules;lexer;constructor(e){this.options=e||Me}space(e){let t=this.rules.block.newline.exec(e);if(t&&t[0].length>0)return{type:"space",raw:t[0]}}code(e){let t=this.lexer?.state.lastToken?.type;if(!this.options.pedantic&&(t==="def"||this.options.gfm&&(t==="paragraph"||t==="text")))return;let n=this.rules.block.code.exec(e);if(n){let s=this.options.pedantic?n[0]:co(n[0]).replace(this.rules.other.codeTrailingBlankLine,""),i=s.replace(this.rules.other.codeRemoveIndent,"");return{type:"code",raw:s,codeBlockStyle:"indented",text:i}}}fences(e){let t=this.rules.block.fences.exec(e);if(t){let n=t[0],s=dc(n,t[3]||"",this.rules,this.lexer.state.top&&!this.lexer.state.inBlockquote);t[3]!==void 0&&(s===""||s.endsWith(`
`))&&(s+=`
`);let i=t[2];if(i){let o=0,a=i.length;for(;o<a&&(i[o]===" "||i[o]==="	");)o++;for(;a>o&&(i[a-1]===" "||i[a-1]==="	");)a--;i=i.slice(o,a).replace(this.rules.inline.anyPunctuation,"$1")}return{type:"code",raw:n,lang:i,text:s}}}heading(e){let t=this.rules.block.heading.exec(e);if(t){let n;if(this.options.pedantic)n=t[2].trim(),this.rules.other.endingHash.test(n)&&(n=ve(n,"#").trim());else{if(n=It(t[2]),this.rules.other.endingHash.test(n)){let s=ve(n,"#");(!s||this.rules.other.endingSpaceTabChar.test(s))&&(n=It(s))}n=n.replace(this.rules.other.leadingSpaceTab,"")}return{type:"heading",raw:ve(t[0],`
`),depth:t[1].length,text:n,tokens:this.lexer.inline(n)}}}hr(e){let t=this.rules.block.hr.exec(e);if(t)return{type:"hr",raw:ve(t[0],`
`)}}blockquote(e){let t=this.rules.block.blockquote.exec(e);if(t){let n=ve(t[0],`
`).split(`
`),s=n.length,i=[],o=[],{pedantic:a,gfm:l}=this.options,d=l&&!a,{state:u}=this.lexer,{other:c}=this.rules,{top:m,lineColumn:f,inBlockquote:x,lastToken:v}=u,h=t[0].includes("	"),w=f&&h?new Map:void 0,C=0,S=0,U=0,k,b="";vo(u,t[0].length),u.inBlockquote=!0,u.lineColumn=w&&(R=>w.get(C-1-R)??0);try{for(;S<s;){let R=k?s:S;for(;R<s&&!c.blockquoteStart.test(n[R])&&!(R>S&&d&&c.tableDelimiterRow.test(n[R]));)R++;for(;R<s&&c.blockquoteStart.test(n[R]);)R++;let z=n.slice(S,R);h&&!k&&m&&!x&&ac(z);let $=U;for(let I=0;I<z.length;I++){let L=z[I];if(L[0]===">"||c.blockquoteStart.test(L)){let ee=L.indexOf(">")+1;L=L.slice(ee);let he=L[0]===" "||L[0]==="	";if(h){let P=(f?.(e.length-$)??0)+ee;L[0]==="	"&&k?.type!=="blockquote"&&(L=nn(L,P,c)),w?.set(C,P+Number(he))}he&&(L=L.slice(1))}else!k&&I&&c.listSetextUnderline.test(L)?L="    "+L.trimStart():k?.type==="list"&&d&&c.tableDelimiterRow.test(L)&&(L=L.trimStart());$+=n[S+I].length+1,C+=L.length+1,z[I]=L}let T=z.join(`
`);if(k){let I=k.raw+b,L=I+`
`+T;u.lastToken=o.at(-1),u.top=m;let ee=this[k.type](L);o.push(ee);let he=ee.raw.slice(I.length).split(`
`).length-1;if(k.type==="blockquote"){L.slice(ee.raw.length)===`
`&&(he=z.length);let P=i.pop();i.push(P.slice(0,Math.max(0,P.length-b.length-k.text.length))+ee.text)}for(let P=0;P<he;P++){let ke=n[S++];U+=ke.length+1,k.type==="list"&&i.push(c.blockquoteStart.test(ke)?z[P]:ke)}if(k=void 0,S===s||!c.blockquoteStart.test(n[S]))break;continue}if(S=R,U=$,i.push(T),u.top=!0,u.lastToken=v,this.lexer.blockTokens(T,o,!0),R===s)break;let _=o.length-1;if(b="",!a)for(;o[_]?.type==="space";)b=o[_--].raw+b;let G=o[_]?.type;if(hc.has(G)||G==="list"&&!a&&!gn(o[_].items.at(-1)?.tokens))break;(G==="blockquote"||G==="list")&&(k=o[_],o.length=_)}}finally{u.lineColumn=f,u.top=m,u.inBlockquote=x,u.lastToken=v}return{type:"blockquote",raw:e.slice(0,U-1),tokens:o,text:i.join(`
`)}}}list(e){let{block:t,other:n}=this.rules,s=t.list.exec(e);if(s){let{state:i,inlineQueue:o}=this.lexer,{pedantic:a,gfm:l}=this.options,d=l&&!a,u=i.lastToken?.type;if(!a&&(u==="text"||u==="def")&&!n.listInterruptsParagraph.test(e))return;let c=e,m=s[1].trim(),f=m.length>1,x={type:"list",raw:"",ordered:f,start:f?+m.slice(0,-1):"",loose:!1,items:[]},v=n.listItemRegex(f?"\\d{1,9}\\"+m.slice(-1):a?"[*+-]":"\\"+m),{lineColumn:h,top:w,ahead:C}=i,S=[],U=!1,k=!this.options.pedantic&&this.fences===oa.prototype.fences&&!this.options.extensions?.block?.length,b=[];for(;e&&(s=v.exec(e))&&!t.hr.test(e);){let $="",T,_=0,G=!1,I=h?.(e.length)??0,L=e;e=e.slice(s[0].length);let ee=sn(s[2]),he=s[1].length,P=a?fn(ee,he):nn(ee,I+he,n),ke=n.blankLine.test(P),B=ke?sn(e):"",mr=ke?1:P.search(n.nonSpaceChar);mr>4&&(mr=1);let te=a?2:he+mr;if(a?$=P.replace(n.leadingSpaceTab,""):ke||(P=P.slice(mr),i.top&&!i.inBlockquote&&P.includes("	")&&(P=uc(P,te,this.rules)),$=P),ke&&n.blankLine.test(B))do e=e.slice(B.length+1),B=sn(e);while(e&&n.blankLine.test(B));else if(e){let xr=n.nextBulletRegex(te),gt=n.hrRegex(te),oi=n.fencesBeginRegex(te),ai=(a?n.pedanticHeadingBeginRegex:n.headingBeginRegex)(te),li=n.htmlBeginRegex(te),Va=n.blockquoteBeginRegex(te),Ve=!1,j=a?-2:-1,mt=0,de=0,di=!1,ci=!0,br=0,wr="";for(;e;){let Dn=sn(e);if(B=a?Dn.replace(n.listReplaceNesting,"  "):Dn,xr.test(B)||Va.test(B)||oi.test(B)||ai.test(B)||li.test(B)||gt.test(B))break;let We=a?B:nn(B,0,n),xt=We.search(n.nonSpaceChar);if(xt>=te||n.blankLine.test(B))$+=`
`+We.slice(te),Ve=!1;else{if(ke)break;let fe=d&&n.tableDelimiterRow.test(B);if(!a&&!Ve){let ce=!1,be="";for(let Y of $.slice(br).split(`
`)){if(wr=mo(wr,Y,this.rules),j===-2)continue;let V=Y.search(n.nonSpaceChar),Dt=(j===-1||de<0)&&!ci;if(ci=V<0,br+=Y.length+1,be&&(V<0||V>=j)){be=mo(be,Y.slice(j),this.rules);continue}if(be="",fe&&V<0&&j>0&&!mt){ce=!0;continue}if(ce&&V>=j+4)continue;if(ce=!1,V<0){j=-1;continue}let se=Y.slice(V);if(fe&&(de=-1),j>=0){let we=de>=0?de:j;if(V>=we+4||on(se,n,fe)||fe&&n.blockquoteListItemStart.test(se)&&!n.listInterruptsParagraph.test(se)||V>=j&&de===j&&bo(se,n)||di&&V>=we&&se[0]===">"&&bo(se.replace(n.blockquoteSetextReplace2,""),n))continue}j=-1;let ie=fe?fn(Y,I+te):Y,[Ee,ui]=ie.includes("	")?[ie,V]:xo(ie,gt,this.rules),kr=Ee.search(n.nonSpaceChar);if(kr<0)continue;let Ut=Ee.slice(kr);if(kr<4&&on(Ut,n,fe)){j=ie.length-Ut.length;let we=ie.indexOf(">");fe&&we>=0&&we<j&&(j=we),mt=Ee===ie?j+4:0,de=ui,di=we===ui&&ie.lastIndexOf(">",j)===we,(Dt&&se[0]!==">"&&!n.listInterruptsParagraph.test(se)||t.def.test(Ut)||fe&&(ie.includes("|")||ie.includes(">")))&&(de=-1)}else if(fe&&Ee!==ie&&!n.blockquoteStart.test(ie)){if(Ut[0]==="<"){let we=Ee+$.slice(br-1);t.html.exec(we)?.[0]===we&&(be="?")}else be=n.blockquoteFenceOpen.exec(Ee)?.[1]??"";j=ie.length-Ee.length,mt=0,ce=!0}else kr<4&&"`~<".includes(Ut[0])&&(j=-2)}if(be||wr&&wr!=="?")break;if(n.onlyMarkers.test(P)&&(C?C.depth<2:fc(this))){let Y=It($),V=2*$.length+100,Dt=C?0:yo.get(o)??2e4,se=C??{left:V+Dt-_,depth:0};if(Y.length<=se.left){let ie=pc(this.lexer,Y,se,T||fe||d&&ko(Y,n)?Ee=>T?.has(Y.length-Ee)?-1:I+te:void 0);if(C||(_=V-Math.max(se.left-Dt,0),se.left<Dt&&yo.set(o,Math.max(se.left,0))),!ie){G=!!fe&&Y.includes("	");break}}}ce&&(j=-1)}let Je=P;if(!a&&!$.includes(`
`)&&!P.includes("	")&&([Je]=xo(P,gt,this.rules),n.blankLine.test(Je)))break;let Un=!Ve&&Je.replace(n.tabCharGlobal,"    ").search(n.nonSpaceChar)>=4;if(!Ve){if(Un&&j<0||oi.test(Je)||ai.test(Je)||li.test(Je)||gt.test(Je))break;if(!a){let ce=P.replace(n.nestedContainerMarkers,"");if(t.fences.test(ce)||t.heading.test(ce)||t.hr.test(ce))break}}let Wa=!a&&n.listSetextUnderline.test(B)&&(Un||Ve||!B.includes("	")&&t.lheading.test(`${P}
${B}`)),yr=We.slice(xt),vr=Wa?" ".repeat(Un?mt:j>=0&&!mt?0:4)+B.trimStart():B;if(fe)(T??=new Set).add($.length+1),vr=B.trimStart();else if(j>=0&&!mt&&de>=0&&xt>=4&&de+4<=xt+te)vr=!l&&j>de&&on(yr,n)?yr:" ".repeat(Math.max(de+4,j>de?xt:0))+yr;else{let ce=!a&&!Ve&&We.startsWith("    ")?t.list.exec(P):null;if(ce?.[2]){let be=ce[1].length,Y=nn(ce[2],be,n),V=Y.search(n.nonSpaceChar);V>0&&V<=4&&!n.nestedBlockMarker.test(Y.slice(V))&&xt>=be+V&&n.listInterruptsParagraph.test(We.slice(be+V))&&(vr=`    ${We}`)}on(yr,n)||(de=-1)}$+=`
`+vr,br=$.length+1,Ve=!0}ke=n.blankLine.test(B),e=e.slice(Dn.length+1),P=We.slice(te)}}let ii=L.slice(0,L.length-e.length);if(x.loose||(x.loose=U,U=n.doubleBlankLine.test(ii)),T||G||d&&ko($,n)){let xr=x.items.length;S[xr]=gt=>T?.has(x.items[xr].text.length-gt)?-1:I+te}x.items.push({type:"list_item",raw:ii,task:!!l&&n.listIsTask.test($),loose:!1,text:$,tokens:[]}),k&&b.push(te)}let R=x.items.at(-1);if(R)R.raw=It(R.raw),R.text=It(R.text);else return;if(x.raw=It(c.slice(0,c.length-e.length)),C&&e)return x;let z=[];for(let $=C?x.items.length-1:0;$<x.items.length;$++){let T=x.items[$];i.top=!1,z.push(o.length),i.lineColumn=S[$];try{vo(i,T.text.length),T.tokens=this.lexer.blockTokens(T.text,[])}finally{i.lineColumn=h,i.top=w}if(C)return x;if(k&&T.raw.includes("	")&&T.tokens.some(_=>_.type==="code")&&cc(T.tokens,T.text,T.raw,b[$],n),!x.loose){for(let _ of T.tokens)if(_.type==="space"&&n.anyLine.test(_.raw)){x.loose=!0;break}}}for(let $=0;$<x.items.length;$++){let T=x.items[$],_=T.tokens[0];if(T.task&&(_?.type==="text"||_?.type==="paragraph")){T.text=T.text.replace(n.listReplaceTask,""),_.raw=_.raw.replace(n.listReplaceTask,""),_.text=_.text.replace(n.listReplaceTask,"");for(let I=z[$];I<o.length;I++)if(o[I].tokens===_.tokens){o[I].src=o[I].src.replace(n.listReplaceTask,"");break}let G=n.listTaskCheckbox.exec(T.raw);if(G){let I={type:"checkbox",raw:G[0]+" ",checked:G[0][1]==="x"||G[0][1]==="X"};T.checked=I.checked,x.loose?_.tokens?(_.raw=I.raw+_.raw,_.text=I.raw+_.text,_.tokens.unshift(I)):T.tokens.unshift({type:"paragraph",raw:I.raw,text:I.raw,tokens:[I]}):T.tokens.unshift(I)}}else T.task&&(T.task=!1);if(x.loose){T.loose=!0;for(let G of T.tokens)G.type==="text"&&(G.type="paragraph")}}return x}}html(e){let t=this.rules.block.html.exec(e);if(t){let n=this.lexer.state.lastToken?.type;if(!this.options.pedantic&&(n==="paragraph"||n==="text"||n==="def")&&!this.rules.other.htmlBeginRegex(4).test(e))return;let s=co(t[0]),i=s===t[0]?s:s+`
`;return{type:"html",block:!0,raw:s,pre:t[1]==="pre"||t[1]==="script"||t[1]==="style",text:i}}}def(e){let t=this.rules.block.def.exec(e);if(t){if(!this.rules.other.startAngleBracket.test(t[2])&&uo(t[2],"()")!==-1)return;let n=hn(t[1],this.options.pedantic),s=t[2]?t[2].replace(this.rules.other.hrefBrackets,"$1").replace(this.rules.inline.anyPunctuation,"$1"):"",i=t[3]?t[3].substring(1,t[3].length-1).replace(this.rules.inline.anyPunctuation,"$1"):t[3];return{type:"def",tag:n,raw:ve(t[0],`
`),href:s,title:i}}}table(e){let{block:t,other:n}=this.rules,s;if(this.options.gfm&&!this.options.pedantic){let c=e.includes(`
`)&&n.tableHeader.exec(e);if(!c)return;if(s=ln(c,this.rules),!s||an(e,this.lexer?.state)){this.lexer&&(this.lexer.state.rejectedTable=c[0]);return}}let i=t.table.exec(e);if(!i||(s??=ln(i,this.rules),!s))return;let[o,a]=s,l=i[3]&&n.tableContent.test(i[3])?i[3].replace(n.tableRowBlankLine,"").split(`
`):[],d=a.map(c=>n.tableAlignRight.test(c)?"right":n.tableAlignCenter.test(c)?"center":n.tableAlignLeft.test(c)?"left":null),u=(c,m)=>c.map((f,x)=>({text:f,tokens:this.lexer.inline(f),header:m,align:d[x]}));return{type:"table",raw:ve(i[0],`
`),header:u(o,!0),align:d,rows:l.map(c=>u(bs(c,o.length),!1))}}lheading(e){let{block:t,other:n}=this.rules,s=(!this.options.pedantic&&this.lexer?.state.lastToken?.type==="def"?t.lheadingAfterDef:t.lheading).exec(e);if(s){if(this.options.gfm&&!this.options.pedantic&&n.tableDelimiter.test(s[1]))for(let o=0,a;(a=s[1].indexOf(`
`,o))>=0;o=a+1){let l=n.tableHeader.exec(s[1].slice(o));if(l&&!an(e.slice(o),this.lexer?.state)){if(ln(l,this.rules)){this.lexer&&(this.lexer.state.lheadingTableStop=e.length-o);return}break}}let i=s[1].trim();return!this.options.pedantic&&i.includes(`
`)&&(i=i.replace(n.setextContinuationIndent,`
`)),{type:"heading",raw:ve(s[0],`
`),depth:s[2].charAt(0)==="="?1:2,text:i,tokens:this.lexer.inline(i)}}}paragraph(e){let{block:t,other:n}=this.rules,s=this.lexer.state.rejectedTable,i=(s&&e.startsWith(s)?Yl(t.paragraph):t.paragraph).exec(e);if(i){let o=i[1].endsWith(`
`)?i[1].slice(0,-1):i[1],a=o.indexOf(`
`)===-1&&o.charCodeAt(0)>32?o:o.replace(n.leadingSpaceTabGlobal,"");return{type:"paragraph",raw:i[0],text:a,tokens:this.lexer.inline(a)}}}text(e){let{block:t,other:n}=this.rules,s=t.text.exec(e);if(s){let i=this.lexer?.state,o=this.options.gfm&&!this.options.pedantic,a=n.textIndentedContinuation.exec(e.slice(s[0].length))?.[0]??"",l=s[0]+a;if(a&&o){let u=l.lastIndexOf(`
`),c=e.slice(u+1);ln(n.tableHeader.exec(c),this.rules)&&!an(c,i)&&(l=l.slice(0,u))}let d=l;return o&&(a||an(e,i)||i?.lastToken?.type==="text"&&(i.inBlockquote||t.code.test(l)))?d=l.replace(n.leadingSpaceTabGlobal,""):a&&(d=s[0]+a.replace(n.codeRemoveIndent,"")),{type:"text",raw:l,text:d,tokens:this.lexer.inline(d)}}}escape(e){if(e.charCodeAt(0)!==92)return;let t=this.rules.inline.escape.exec(e);if(t)return{type:"escape",raw:t[0],text:t[1]}}tag(e){if(e.charCodeAt(0)!==60)return;if(this.rules.inline.tag===Ls){let n=ea(this,e);if(n&&!Os(n,n.src.length-e.length))return}let t=this.rules.inline.tag.exec(e);if(t)return!this.lexer.state.inLink&&this.rules.other.startATag.test(t[0])?this.lexer.state.inLink=!0:this.lexer.state.inLink&&this.rules.other.endATag.test(t[0])&&(this.lexer.state.inLink=!1),!this.lexer.state.inRawBlock&&this.rules.other.startPreScriptTag.test(t[0])?this.lexer.state.inRawBlock=!0:this.lexer.state.inRawBlock&&this.rules.other.endPreScriptTag.test(t[0])&&(this.lexer.state.inRawBlock=!1),{type:"html",raw:t[0],inLink:this.lexer.state.inLink,inRawBlock:this.lexer.state.inRawBlock,block:!1,text:t[0]}}link(e){if(this.lexer.state.linkParenPossible===!1)return;let t=e.charCodeAt(0);if(t!==91&&t!==33)return;let n=this.rules.inline.link.exec(e);if(n){let s=n[0].charAt(0)==="!"?2:1;if(!this.options.pedantic&&wo(e,n[1],s,this.rules,this))return;let i=n[2];if(!this.options.pedantic&&this.rules.other.startAngleBracket.test(i)){if(!this.rules.other.endAngleBracket.test(i))return;let d=ve(i.slice(0,-1),"\\");if((i.length-d.length)%2===0)return}else{let d=uo(n[2],"()");if(d===-2)return;if(d>-1){let u=(n[0].charAt(0)==="!"?5:4)+n[1].length+d;n[2]=n[2].substring(0,d),n[0]=n[0].substring(0,u).trim(),n[3]=""}}let o=ve(n[0].slice(0,-1),"\\");if((n[0].length-o.length)%2===0)return;let a=n[2],l="";if(this.options.pedantic){let d=this.rules.other.pedanticHrefTitle.exec(a);d&&(a=d[1],l=d[3])}else l=n[3]?n[3].slice(1,-1):"";return this.options.pedantic&&(a=a.trim()),this.rules.other.startAngleBracket.test(a)&&(this.options.pedantic&&!this.rules.other.endAngleBracket.test(i.trim())?a=a.slice(1):a=a.slice(1,-1)),go(n,{href:a&&a.replace(this.rules.inline.anyPunctuation,"$1"),title:l&&l.replace(this.rules.inline.anyPunctuation,"$1")},n[0],this.lexer,this.rules)}}reflink(e,t){let n=e.charCodeAt(0);if(n!==91&&n!==33)return;let s;if((s=this.rules.inline.reflink.exec(e))||(s=this.rules.inline.nolink.exec(e))){let i=s[0].charAt(0)==="!"?2:1;if(!this.options.pedantic&&wo(e,s[1],i,this.rules,this))return;let o=t[hn(s[2]||s[1],this.options.pedantic)];if(!o){let a=s[0].charAt(0);return this.lexer.state.inRawBlock?{type:"text",raw:a,text:a,escaped:!0}:{type:"text",raw:a,text:a}}return go(s,o,s[0],this.lexer,this.rules)}}emStrong(e,t,n=""){let s=e[0];if(s!=="*"&&s!=="_")return;let i=t.length-e.length,o=Yo(this,t,s);if(o<=i)return;let a=this.rules.inline.emStrongLDelim.exec(e);if(!a||!a[1]&&!a[2]&&!a[3]&&!a[4])return;let l=n===s,d=i;for(;!this.options.pedantic&&d>0&&t[d-1]===s;)d--;let u=[...t.slice(Math.max(0,d-2),d)].at(-1)??"",c=u==="*"||u==="_"||this.rules.inline.punctuation.test(u);d<i&&(n=u);let m=d<i?c:n==="*"||n==="_"||this.rules.inline.punctuation.test(n);if(a[4]&&this.rules.other.unicodeAlphaNumeric.test(n))return;let f=a[1]||a[3]||"";if(!f||!n||m){let x=[...a[0]].length-1,v,h,w=x,C=0,S=0,U=0,k=0,b=s==="*"?"_":"*",R=i-d+x,z=!this.options.pedantic&&!!u.trim()&&(!!f||s==="*"&&!c),$=s==="*"?this.rules.inline.emStrongRDelimAst:this.rules.inline.emStrongRDelimUnd,T=i+x;if(o<T)return;t=t.slice(-1*e.length+x);let _=o-T;for($.lastIndex=0;(a=$.exec(t))!==null&&!(a.index>_);){if(v=a[1]||a[2]||a[3]||a[4]||a[5]||a[6],!v)continue;h=[...v].length;let G=h>w-x,I=h<=S&&!!((U+h)%3||!(U%3||h%3));if(I){for(;k<a.index&&t[k]!==b;)k++;I=k>=a.index}if(a[3]||a[4]){w+=h;continue}else if((a[5]||a[6]||z&&G)&&R%3&&!((R+h)%3)){if(l&&(a[5]||a[6]))break;I?(C-=h,S-=h):(C+=h,!this.options.pedantic&&(a[5]||a[6])&&(S+=h,U=h));continue}if(I&&w<=h){if(h!==S||$.lastIndex>_)break;S=0,C-=h,_=t.indexOf(s,$.lastIndex);continue}if(w-=h,G&&(S=0),w>0)continue;h=Math.min(h,h+w+C);let L=[...a[0]][0].length,ee=e.slice(0,x+a.index+L+h);if(Math.min(x,h)%2){let P=ee.slice(1,-1);return{type:"em",raw:ee,text:P,tokens:this.lexer.inlineTokens(P)}}let he=ee.slice(2,-2);return{type:"strong",raw:ee,text:he,tokens:this.lexer.inlineTokens(he)}}}}codespan(e){if(e.charCodeAt(0)!==96)return;let t=this.rules.inline.code===sa?ic(this,e):void 0,n=t?Ms(e,0):0;if(t?.unclosed?.has(n))return;let s=this.rules.inline.code.exec(e);if(!s){t&&(t.unclosed??=new Set).add(n);return}let i=s[2].replace(this.rules.other.newLineCharGlobal," "),o=this.rules.other.nonSpaceChar.test(i),a=this.rules.other.startingSpaceChar.test(i)&&this.rules.other.endingSpaceChar.test(i);return o&&a&&(i=i.substring(1,i.length-1)),{type:"codespan",raw:s[0],text:i}}br(e){let t=e.charCodeAt(0);if(t!==32&&t!==92&&t!==10)return;let n=this.rules.inline.br.exec(e);if(n)return{type:"br",raw:n[0]}}del(e,t,n=""){if(e.charCodeAt(0)!==126)return;let s=t.length-e.length,i=Xo(this,t);if(i<=s)return;let o=this.rules.inline.delLDelim.exec(e);if(o&&(!o[1]||!n||n==="*"||n==="_"||s>0&&t[s-1]==="_"||this.rules.inline.punctuation.test(n))){let a=[...o[0]].length-1,l,d,u=a,c=this.rules.inline.delRDelim,m=s+a;if(i<m)return;t=t.slice(-1*e.length+a);let f=i-m;for(c.lastIndex=0;(o=c.exec(t))!==null&&!(o.index>f);){if(l=o[1]||o[2]||o[3]||o[4]||o[5]||o[6],!l||(d=[...l].length,d!==a))continue;if(o[3]||o[4]){u+=d;continue}if(u-=d,u>0)continue;d=Math.min(d,d+u);let x=[...o[0]][0].length,v=e.slice(0,a+o.index+x+d),h=v.slice(a,-a);return{type:"del",raw:v,text:h,tokens:this.lexer.inlineTokens(h)}}}}autolink(e){if(e.charCodeAt(0)!==60)return;let t=this.rules.inline.autolink.exec(e);if(t){let n,s;return t[2]==="@"?(n=t[1],s="mailto:"+n):(n=t[1],s=n),{type:"link",raw:t[0],text:n,href:s,autolink:!0,tokens:[{type:"text",raw:n,text:n}]}}}url(e){let t;if(t=this.rules.inline.url.exec(e)){let n=t[2]==="@",s=n?t[0]:t[0].slice(0,tc(t[0])),i=!t[1]&&s.includes("\\")?s.replace(this.rules.inline.anyPunctuation,"$1"):s,o=i;return n?o="mailto:"+i:t[1]==="www."&&(o="http://"+i),{type:"link",raw:s,text:i,href:o,autolink:!0,tokens:[{type:"text",raw:i,text:i}]}}}inlineText(e){return aa(e,this.rules.inline.text,this.lexer.state.inRawBlock)}},{prototype:pe}=X,ws={space:pe.space,code:pe.code,fences:pe.fences,heading:pe.heading,hr:pe.hr,blockquote:pe.blockquote,list:pe.list,html:pe.html,def:pe.def,table:pe.table,lheading:pe.lheading,paragraph:pe.paragraph,text:pe.text},mn={};function fc(r){let{lexer:e}=r,t=e.options?.extensions;if(e.tokenizer!==r||t?.block?.length||t?.startBlock?.length||e.blockTokens!==mn.blockTokens||e.inline!==mn.inline)return!1;for(let n in ws){let s=n;if(r[s]!==ws[s])return!1}return!0}function aa(r,e,t){let n=e.exec(r);if(n)return{type:"text",raw:n[0],text:t?n[0]:Qd(n[0]),escaped:t}}var $o=9,So=10,dr=32,Ao=33,gc=35,cr=42,mc=43,To=45,xc=48,bc=57,dn=60,wc=62,yc=70,vc=72,cn=91,_o=92,hs=95,Eo=96,kc=102,$c=104,Sc=109,Ac=119,Tc=120,un=126,_c={...ut.normal},Ec={...ut.gfm},Cc={...ut.pedantic},Rc={...le.normal},Ic={...le.gfm},Pc={...le.breaks},Oc={...le.pedantic},Mc=le.normal.blockSkip,N={...ws,emStrong:X.prototype.emStrong,del:X.prototype.del,escape:X.prototype.escape,tag:X.prototype.tag,link:X.prototype.link,reflink:X.prototype.reflink,codespan:X.prototype.codespan,br:X.prototype.br,autolink:X.prototype.autolink,url:X.prototype.url,inlineText:X.prototype.inlineText};function Lc(r){if(!r)return!1;for(let e in r)if(Object.hasOwn(r,e))return!0;return!1}function qc(r){let{backtickRunOrEscape:e}=E,t=new Set,n="",s=0,i;for(e.lastIndex=0;i=e.exec(r);){let o=i.index,a=i[0].length;if(i[1])n+=r.slice(s,o)+"+".repeat(a),s=o+a;else if(!t.has(a)){let l=ta(r,o+a,a);l===-1?t.add(a):(n+=r.slice(s,o+a)+r.slice(o+a,l).replaceAll("`","+"),s=l,e.lastIndex=l+a)}}return n+r.slice(s)}var fs=new WeakSet;function Co(r,e,t){let n=t||Me,s=n.tokenizer;if(e&&r.includes("\r")&&(r=r.replace(E.carriageReturn,`
`)),!s&&!n.extensions&&!n.hooks?.emStrongMask){let d=new Q(t);return e?d.inlineTokens(r):d.lex(r)}let i=s?.lexer,o=s?.options,a=s?.rules,l=new Q(t);fs.add(l);try{return e?l.inlineTokens(r):l.lex(r)}finally{fs.delete(l),s&&i&&o&&a&&fs.has(i)&&(s.lexer=i,s.options=o,s.rules=a)}}var Q=class{tokens;options;state;inlineQueue;tokenizer;#e;#t=!1;constructor(r){this.tokens=[],this.tokens.links=Object.create(null),this.options=r||Me,this.options.tokenizer=this.options.tokenizer||new X,this.tokenizer=this.options.tokenizer,this.tokenizer.options=this.options,this.tokenizer.lexer=this,this.inlineQueue=[],this.state={inLink:!1,inRawBlock:!1,linkEmitted:!1,linkParenPossible:!0,top:!0,inBlockquote:!1};let e={other:E,block:ut.normal,inline:le.normal};this.options.pedantic?(e.block=ut.pedantic,e.inline=le.pedantic):this.options.gfm&&(e.block=ut.gfm,this.options.breaks?e.inline=le.breaks:e.inline=le.gfm),this.tokenizer.rules=e}#r(r,e){let t=r===this.#e?this.#t:r.raw.endsWith(`
`);r.raw+=(t?"":`
`)+e,this.#e=r,this.#t=e.length>0?e.endsWith(`
`):!0}static get rules(){return{block:ut,inline:le}}static lex(r,e){return Co(r,!1,e)}static lexInline(r,e){return Co(r,!0,e)}lex(r){r.includes("\r")&&(r=r.replace(E.carriageReturn,`
`)),this.blockTokens(r,this.tokens);for(let e=0;e<this.inlineQueue.length;e++){let t=this.inlineQueue[e];this.state.inRawBlock=!1,this.state.inLink=!1,this.inlineTokens(t.src,t.tokens)}return this.inlineQueue=[],this.tokens}blockTokens(r,e=[],t=!1){let n=this.tokenizer;n.lexer=this;let s=this.state.lastToken,i=this.state.top,o=this.options.pedantic;o&&(r=r.replace(E.tabCharGlobal,"    ").replace(E.spaceLine,""));let a=!1,l=0,d=1/0,u,c=this.options.gfm&&!o,m=c&&n.paragraph===N.paragraph,f=n.rules.block,x=o?Cc:this.options.gfm?Ec:_c,v=f.newline===x.newline&&f.code===x.code&&f.fences===x.fences&&f.heading===x.heading&&f.hr===x.hr&&f.blockquote===x.blockquote&&f.list===x.list&&f.html===x.html&&f.def===x.def&&f.table===x.table&&f.lheading===x.lheading&&f.lheadingAfterDef===x.lheadingAfterDef&&f.text===x.text&&n.space===N.space&&n.code===N.code&&n.fences===N.fences&&n.heading===N.heading&&n.hr===N.hr&&n.blockquote===N.blockquote&&n.list===N.list&&n.html===N.html&&n.def===N.def&&n.table===N.table&&n.lheading===N.lheading;for(;r;){if(r.length<d)d=r.length;else{this.#l(r.charCodeAt(0));break}this.state.lastToken=e.at(-1);let h;if(this.options.extensions?.block?.some(b=>(h=b.call({lexer:this},r,e))?(r=r.substring(h.raw.length),e.push(h),a=!1,!0):!1))continue;let w=0,C=0,S=0;if(v)if(C=r.charCodeAt(0),C===dr){for(w=1;w<4&&r.charCodeAt(w)===dr;)w++;S=w<4?r.charCodeAt(w):dr}else S=C;if((!v||C===So||C===dr||C===$o)&&(h=n.space(r))){r=r.substring(h.raw.length);let b=e.at(-1);h.raw.length===1&&b!==void 0?(b.raw+=h.raw,b===this.#e&&(this.#t=h.raw===`
`)):(e.push(h),a=!1);continue}if((!v||w===4||S===$o)&&(h=n.code(r))){r=r.substring(h.raw.length);let b=e.at(-1);b?.type==="paragraph"||b?.type==="text"?(this.#r(b,h.raw),b.text+=`
`+ve(h.text,`
`).replace(E.leadingSpaceTabGlobal,""),this.inlineQueue.at(-1).src=b.text,a&&h.raw.includes(`
`)&&E.lheadingContInterrupt.test(h.raw)&&(a=!1)):(e.push(h),a=!1);continue}if((!v||!o&&w<4&&(S===Eo||S===un))&&(h=n.fences(r))){r=r.substring(h.raw.length),e.push(h),a=!1;continue}if((!v||w<4&&S===gc)&&(h=n.heading(r))){r=r.substring(h.raw.length),e.push(h),a=!1;continue}if((!v||w<4&&(S===To||S===hs||S===cr))&&(h=n.hr(r))){r=r.substring(h.raw.length),e.push(h),a=!1;continue}if((!v||w<4&&S===wc)&&(h=n.blockquote(r))){r=r.substring(h.raw.length),e.push(h),a=!1;continue}if((!v||w<4&&(S===cr||S===mc||S===To||S>=xc&&S<=bc))&&(h=n.list(r))){r=r.substring(h.raw.length),e.push(h),a=!1;continue}if((!v||(o?w===4||S===dn:w<4&&S===dn))&&(h=n.html(r))){r=r.substring(h.raw.length),e.push(h),a=!1;continue}if((!v||(o?w===4||S===cn:w<4&&S===cn))&&(h=n.def(r))){r=r.substring(h.raw.length);let b=e.at(-1);b?.type==="paragraph"||b?.type==="text"?(this.#r(b,h.raw),b.text+=`
`+h.raw.replace(E.leadingSpaceTabGlobal,""),this.inlineQueue.at(-1).src=b.text,a&&h.raw.includes(`
`)&&E.lheadingContInterrupt.test(h.raw)&&(a=!1)):(this.tokens.links[h.tag]||(this.tokens.links[h.tag]={href:h.href,title:h.title}),e.push(h),a=!1);continue}let U;if((!v||c&&(U=r.indexOf(`
`)!==-1))&&(h=n.table(r))){r=r.substring(h.raw.length),e.push(h),a=!1;continue}if(a&&r.length<l&&(a=!1,l=0),!a&&(!v||(U??r.indexOf(`
`)!==-1))){if(h=n.lheading(r)){r=r.substring(h.raw.length),e.push(h),l=0;continue}this.state.lheadingTableStop?(l=this.state.lheadingTableStop,this.state.lheadingTableStop=void 0):l=0}let k=r;if(this.options.extensions?.startBlock){let b=1/0,R=r.slice(1),z;this.options.extensions.startBlock.forEach($=>{z=$.call({lexer:this},R),typeof z=="number"&&z>=0&&(b=Math.min(b,z))}),b<1/0&&b>=0&&(k=r.substring(0,b+1))}if(this.state.top&&(h=n.paragraph(k))){let b=e.at(-1);(t||b===u&&m)&&b?.type==="paragraph"?(this.#r(b,h.raw),b.text+=`
`+h.text,this.inlineQueue.pop(),this.inlineQueue.at(-1).src=b.text,u=b):(e.push(h),u=h),t=k.length!==r.length,r=r.substring(h.raw.length),a=!1;continue}if(h=n.text(r)){r=r.substring(h.raw.length),r.indexOf(`
`,1)!==-1&&!o&&v&&n.text===N.text&&(a?E.lheadingLineInterrupt.test(h.raw)&&(a=!1):!E.lheadingStartBlocker.test(h.raw)&&!E.lheadingLineInterrupt.test(h.raw)&&(a=!0));let b=e.at(-1);b?.type==="text"?(this.#r(b,h.raw),b.text+=`
`+h.text,this.inlineQueue.pop(),this.inlineQueue.at(-1).src=b.text):e.push(h);continue}if(r){this.#l(r.charCodeAt(0));break}}return this.state.top=i,this.state.rejectedTable=void 0,this.state.lastToken=s,e}inline(r,e=[]){return this.inlineQueue.push({src:r,tokens:e}),e}#s(r){if(!r.includes("["))return!1;let e=this.tokenizer.rules.inline.link;for(let t of r.matchAll(this.tokenizer.rules.inline.blockSkip))if(e.test(t[0])&&r.charAt(t.index-1)!=="!")return!0;for(let t of r.matchAll(this.tokenizer.rules.inline.reflinkSearch)){let n=t[0],s=n.lastIndexOf("[");if(!(n.charAt(0)==="!"||!Object.hasOwn(this.tokens.links,hn(n.slice(s+1,-1),this.options.pedantic)))&&!(s>1&&this.#s(n.slice(1,s-1))))return!0}return!1}inlineTokens(r,e=[]){this.tokenizer.lexer=this;let t=this.state.linkParenPossible;this.state.linkParenPossible=r.includes(")");try{return this.#i(r,e)}finally{this.state.linkParenPossible=t}}#i(r,e){let t=r.includes("*")||r.includes("_")||r.includes("~"),n=r.indexOf("<"),s=n!==-1&&r.indexOf("<",n+1)!==-1?{src:r,currentSrc:r}:void 0,i=r.includes("\\`")?{currentSrc:r}:void 0,o=this.tokenizer,a=o.emStrong===N.emStrong&&o.del===N.del,l=a&&o.escape===N.escape&&o.tag===N.tag&&o.link===N.link&&o.reflink===N.reflink&&o.codespan===N.codespan&&o.br===N.br&&o.autolink===N.autolink,d=o.rules.inline,u=this.options.pedantic?Oc:this.options.gfm?this.options.breaks?Pc:Ic:Rc,c=l&&d.escape===u.escape&&d.tag===u.tag&&d.link===u.link&&d.reflink===u.reflink&&d.nolink===u.nolink&&d.emStrongLDelim===u.emStrongLDelim&&d.code===u.code&&d.br===u.br&&d.delLDelim===u.delLDelim&&d.autolink===u.autolink,m=t||this.options.hooks?.emStrongMask||!a||d.emStrongLDelim!==u.emStrongLDelim||d.delLDelim!==u.delLDelim?this.#d(r,i!==void 0,s):r;if(!t&&!s&&!i)return this.#o(r,m,e,!1,c);let f=t&&c&&!this.options.extensions?.inline?.length&&o.url===N.url&&o.inlineText===N.inlineText;rc(o,t?m:void 0,s,i);try{return this.#o(r,m,e,f,c,s,i)}finally{nc(o)}}#n(r,e){let t=r.at(-1);t?.type==="text"&&!!t.escaped===this.state.inRawBlock?(t.raw+=e,t.text+=e):r.push({type:"text",raw:e,text:e,escaped:this.state.inRawBlock})}#o(r,e,t,n,s,i,o){let a=this.tokenizer,l=a.url===N.url&&a.inlineText===N.inlineText&&Kd(a.rules.inline),d=r.length,u=l&&r.includes("@")?r.matchAll(l.bare):void 0,c=u?.next().value,m=!1,f="",x=1/0,v=-1;for(;r;){if(i&&(i.currentSrc=r),o&&(o.currentSrc=r),r.length<x)x=r.length;else{this.#l(r.charCodeAt(0));break}m||(f=""),m=!1;let h;if(this.options.extensions?.inline?.some(k=>(h=k.call({lexer:this},r,t))?(r=r.substring(h.raw.length),t.push(h),!0):!1))continue;let w=r.charCodeAt(0);if((!s||w===_o)&&(h=a.escape(r))){r=r.substring(h.raw.length),t.push(h);continue}if((!s||w===dn)&&(h=a.tag(r))){r=r.substring(h.raw.length),t.push(h);continue}if((!s||w===cn||w===Ao)&&(h=a.link(r))){r=r.substring(h.raw.length),t.push(h);continue}if((!s||w===cn||w===Ao)&&(h=a.reflink(r,this.tokens.links))){r=r.substring(h.raw.length);let k=t.at(-1);h.type==="text"&&k?.type==="text"&&!!k.escaped==!!h.escaped?(k.raw+=h.raw,k.text+=h.text):t.push(h);continue}if(n&&(w===cr||w===hs)){let k=w===cr?"*":"_",b=e.length-r.length,R=Yo(a,e,k);if(R<=b||b>=v){let z=!1;if(k==="_"&&u&&!this.state.inLink){for(;c&&c.index+c[0].length<=b;)c=u.next().value;z=!!c&&c.index+c[1].length<=b}if(!z){let $=1;for(;$<r.length&&r.charCodeAt($)===w;)$++;if(R<=b){this.#n(t,r.substring(0,$)),r=r.substring($),f=k,m=!0;continue}if(v=b+$,$>2){let T=sc(a,e,k,b+$),_=$-T;if(_>0){this.#n(t,r.slice(0,_)),r=r.slice(_),k!=="_"&&(f=k),m=!0;continue}}}}}else if(n&&w===un){let k=e.length-r.length;if(Xo(a,e)<=k){let b=1;for(;b<r.length&&r.charCodeAt(b)===un;)b++;this.#n(t,r.substring(0,b)),r=r.substring(b),f="~",m=!0;continue}}if((!s||w===cr||w===hs)&&(h=a.emStrong(r,e,f))){r=r.substring(h.raw.length),t.push(h);continue}if((!s||w===Eo)&&(h=a.codespan(r))){r=r.substring(h.raw.length),t.push(h);continue}if((!s||w===dr||w===_o||w===So)&&(h=a.br(r))){r=r.substring(h.raw.length),t.push(h);continue}if((!s||w===un)&&(h=a.del(r,e,f))){r=r.substring(h.raw.length),t.push(h);continue}if((!s||w===dn)&&(h=a.autolink(r))){r=r.substring(h.raw.length),t.push(h);continue}let C=1/0,S=1/0;if(u&&!this.state.inLink){let k=d-r.length;for(;c&&c.index+c[0].length<=k;)c=u.next().value;c&&(C=c.index+c[1].length-k,S=c.index+c[0].length-k)}if(!this.state.inLink&&(!l||C<=0||(w===$c||w===vc||w===kc||w===yc||w===Ac||w===Sc||w===Tc)&&l.urlStart.test(r))&&(h=a.url(r))){r=r.substring(h.raw.length),t.push(h);continue}let U=r;if(this.options.extensions?.startInline){let k=1/0,b=r.slice(1),R;this.options.extensions.startInline.forEach(z=>{R=z.call({lexer:this},b),typeof R=="number"&&R>=0&&(k=Math.min(k,R))}),k<1/0&&k>=0&&(U=r.substring(0,k+1))}if(C>0&&S<U.length&&(U=U.slice(0,C)),h=l?aa(U,l.text,this.state.inRawBlock):a.inlineText(U),h){if(r=r.substring(h.raw.length),h.raw.slice(-1)!=="_"){let b=h.raw,R=b.charCodeAt(b.length-1);f=R>=56320&&R<=57343&&b.length>=2&&b.charCodeAt(b.length-2)>=55296&&b.charCodeAt(b.length-2)<=56319?b.slice(-2):b.slice(-1)}m=!0;let k=t.at(-1);k?.type==="text"&&!!k.escaped==!!h.escaped?(k.raw+=h.raw,k.text+=h.text):t.push(h);continue}if(r){this.#l(r.charCodeAt(0));break}}return t}#a(r,e,t){let{blockSkip:n,tag:s,autolink:i}=this.tokenizer.rules.inline,o=s===Ls,a=i===na,l=t&&r!==e,d="",u=0,c;for(n.lastIndex=0;c=n.exec(r);){let m=c.index+(c[2]?c[2].length:0),f=c.index+c[0].length,x=c.groups?.b;if(x&&e[f-x.length-1]==="`"){n.lastIndex=m+x.length;continue}if(r.charAt(m)==="<"){let v=!o||!t||Os(t,m),h=!a||!t||c[0]!=="<"||l&&(t.lastGt??=e.lastIndexOf(">"))>m;if(!v&&!h){n.lastIndex=m+1;continue}let w=e.slice(m),C=v&&s.exec(w)||h&&i.exec(w);if(!C){n.lastIndex=m+1;continue}f=m+C[0].length,n.lastIndex=f}d+=r.slice(u,m)+"["+"a".repeat(f-m-2)+"]",u=f}return d+r.slice(u)}#d(r,e,t){let n=r;if(Lc(this.tokens.links)&&r.includes("[")){let o=this.tokenizer.rules.inline.reflinkSearch,a=l=>{let d="",u=0,c,m=o.lastIndex;for(o.lastIndex=0;c=o.exec(l);){let f=c[0],x=c.index+(f.charAt(0)==="!"?1:0),v=0;for(;l[x-v-1]==="\\";)v++;if(v%2===1){o.lastIndex=x+1;continue}let h=f.lastIndexOf("[");if(!Object.hasOwn(this.tokens.links,hn(f.slice(h+1,-1),this.options.pedantic)))continue;let w="["+"a".repeat(f.length-2)+"]";if(h>1&&f.charAt(0)!=="!"){let C=f.slice(1,h-1),S=o.lastIndex;o.lastIndex=0;let U=this.#s(C);o.lastIndex=S,U&&(w="["+a(C)+"]["+"a".repeat(f.length-h-2)+"]",o.lastIndex=S)}d+=l.slice(u,c.index)+w,u=c.index+f.length}return o.lastIndex=m,d+l.slice(u)};n=a(n)}let s=this.tokenizer.rules.inline,{anyPunctuationOutsideCode:i}=s;return e&&i===fo?n=qc(n):(i!==fo||n.includes("\\")||n.includes("`"))&&(n=n.replace(i,(o,a,l)=>l?"+".repeat(o.length):a?a+o.slice(a.length,-a.length).replaceAll("`","+")+a:o)),(s.blockSkip!==Mc||n.includes("[")||n.includes("`")||n.includes("<"))&&(n=this.#a(n,r,t)),n=this.options.hooks?.emStrongMask?.call({lexer:this},n)??n,n}#l(r){let e="Infinite loop on byte: "+r;if(this.options.silent)console.error(e);else throw new Error(e)}};mn.blockTokens=Q.prototype.blockTokens;mn.inline=Q.prototype.inline;function ys(r,e=!1){let t;for(let n=0;n<r.length;n++){let s=r[n],i=s;if(s.type==="codespan"||s.type==="escape"||e&&s.type==="text"){let o=ne(s.text,!0);o!==s.text&&(i={...s,text:o})}else if(s.type==="link"&&s.autolink){let o=ne(s.text,!0),a=s.tokens,l=a&&(a.length===1&&a[0].type==="text"&&a[0].text===s.text?o!==s.text?[{...a[0],text:o}]:a:ys(a,!0));(o!==s.text||l!==a)&&(i=l!==a?{...s,text:o,tokens:l}:{...s,text:o})}else if("tokens"in s&&s.tokens){let o=ys(s.tokens,e);o!==s.tokens&&(i={...s,tokens:o})}i!==s?(t||(t=r.slice(0,n)),t.push(i)):t&&t.push(s)}return t||r}var xn=class{options;parser;constructor(r){this.options=r||Me}space(r){return""}code({text:r,lang:e,escaped:t}){let n=(e||"").trim().match(E.notSpaceStart)?.[0],s=r?r.replace(E.endingNewline,"")+`
`:"";return n?'<pre><code class="language-'+ne(n)+'">'+(t?s:ne(s,!0))+`</code></pre>
`:"<pre><code>"+(t?s:ne(s,!0))+`</code></pre>
`}blockquote({tokens:r}){return`<blockquote>
${this.parser.parse(r)}</blockquote>
`}html({text:r}){return r}def(r){return""}heading({tokens:r,depth:e}){return`<h${e}>${this.parser.parseInline(r)}</h${e}>
`}hr(r){return`<hr>
`}list(r){let e=r.ordered,t=r.start,n="";for(let o=0;o<r.items.length;o++){let a=r.items[o];n+=this.listitem(a)}let s=e?"ol":"ul",i=e&&t!==1?' start="'+t+'"':"";return"<"+s+i+`>
`+n+"</"+s+`>
`}listitem(r){return`<li>${this.parser.parse(r.tokens)}</li>
`}checkbox({checked:r}){return"<input "+(r?'checked="" ':"")+'disabled="" type="checkbox"> '}paragraph({tokens:r}){return`<p>${this.parser.parseInline(r)}</p>
`}table(r){let e="",t="";for(let s=0;s<r.header.length;s++)t+=this.tablecell(r.header[s]);e+=this.tablerow({text:t});let n="";for(let s=0;s<r.rows.length;s++){let i=r.rows[s];t="";for(let o=0;o<i.length;o++)t+=this.tablecell(i[o]);n+=this.tablerow({text:t})}return n&&(n=`<tbody>${n}</tbody>`),`<table>
<thead>
`+e+`</thead>
`+n+`</table>
`}tablerow({text:r}){return`<tr>
${r}</tr>
`}tablecell(r){let e=this.parser.parseInline(r.tokens),t=r.header?"th":"td";return(r.align?`<${t} align="${r.align}">`:`<${t}>`)+e+`</${t}>
`}strong({tokens:r}){return`<strong>${this.parser.parseInline(r)}</strong>`}em({tokens:r}){return`<em>${this.parser.parseInline(r)}</em>`}codespan({text:r}){return`<code>${ne(r,!0)}</code>`}br(r){return"<br>"}del({tokens:r}){return`<del>${this.parser.parseInline(r)}</del>`}link({href:r,title:e,text:t,tokens:n,autolink:s}){let i=s?ne(t,!0):this.parser.parseInline(n),o=lo(r);if(o===null)return i;r=ne(o,s);let a='<a href="'+r+'"';return e&&(a+=' title="'+ne(e)+'"'),a+=">"+i+"</a>",a}image({href:r,title:e,text:t,tokens:n}){n&&(t=this.parser.parseInline(ys(n),this.parser.textRenderer));let s=lo(r);if(s===null)return ne(t);r=s;let i=`<img src="${ne(r)}" alt="${ne(t)}"`;return e&&(i+=` title="${ne(e)}"`),i+=">",i}text(r){return"tokens"in r&&r.tokens?this.parser.parseInline(r.tokens):"escaped"in r&&r.escaped?r.text:ne(r.text)}},qs=class{parser;strong({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}em({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}codespan({text:r}){return r}del({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}html({text:r}){return r}text({text:r}){return r}link({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}image({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}br(){return`
`}checkbox({raw:r}){return r}},gs=new WeakSet;function Ro(r,e,t){let n=(t||Me).renderer,s=n?.parser,i=n?.options,o=new xe(t);if(!n)return e?o.parseInline(r):o.parse(r);gs.add(o);try{return e?o.parseInline(r):o.parse(r)}finally{gs.delete(o),s&&i&&gs.has(s)&&(n.parser=s,n.options=i)}}var xe=class{options;renderer;textRenderer;constructor(r){this.options=r||Me,this.options.renderer=this.options.renderer||new xn,this.renderer=this.options.renderer,this.renderer.options=this.options,this.renderer.parser=this,this.textRenderer=new qs,this.textRenderer.parser=this}static parse(r,e){return Ro(r,!1,e)}static parseInline(r,e){return Ro(r,!0,e)}parse(r){this.renderer.parser=this;let e=this.options.extensions?.renderers,t="";for(let n=0;n<r.length;n++){let s=r[n];if(e&&Object.hasOwn(e,s.type)&&e[s.type]){let o=s,a=e[o.type].call({parser:this},o);if(a!==!1||!["space","hr","heading","code","table","blockquote","list","checkbox","html","def","paragraph","text"].includes(o.type)){t+=a===!1?"":a??"";continue}}let i=s;switch(i.type){case"space":{t+=this.renderer.space(i);break}case"hr":{t+=this.renderer.hr(i);break}case"heading":{t+=this.renderer.heading(i);break}case"code":{t+=this.renderer.code(i);break}case"table":{t+=this.renderer.table(i);break}case"blockquote":{t+=this.renderer.blockquote(i);break}case"list":{t+=this.renderer.list(i);break}case"checkbox":{t+=this.renderer.checkbox(i);break}case"html":{t+=this.renderer.html(i);break}case"def":{t+=this.renderer.def(i);break}case"paragraph":{t+=this.renderer.paragraph(i);break}case"text":{t+=this.renderer.text(i);break}default:{let o='Token with "'+i.type+'" type was not found.';if(this.options.silent)return console.error(o),"";throw new Error(o)}}}return t}parseInline(r,e=this.renderer){e.parser=this;let t=this.options.extensions?.renderers,n="";for(let s=0;s<r.length;s++){let i=r[s];if(t&&Object.hasOwn(t,i.type)&&t[i.type]){let a=t[i.type].call({parser:this},i);if(a!==!1||!["escape","html","link","image","checkbox","strong","em","codespan","br","del","text"].includes(i.type)){n+=a===!1?"":a??"";continue}}let o=i;switch(o.type){case"escape":{n+=e.text(o);break}case"html":{n+=e.html(o);break}case"link":{n+=e.link(o);break}case"image":{n+=e.image(o);break}case"checkbox":{n+=e.checkbox(o);break}case"strong":{n+=e.strong(o);break}case"em":{n+=e.em(o);break}case"codespan":{n+=e.codespan(o);break}case"br":{n+=e.br(o);break}case"del":{n+=e.del(o);break}case"text":{n+=e.text(o);break}default:{let a='Token with "'+o.type+'" type was not found.';if(this.options.silent)return console.error(a),"";throw new Error(a)}}}return n}},ct=class{options;block;constructor(r){this.options=r||Me}static passThroughHooks=new Set(["preprocess","postprocess","processAllTokens","emStrongMask"]);static passThroughHooksRespectAsync=new Set(["preprocess","postprocess","processAllTokens"]);preprocess(r){return r}postprocess(r){return r}processAllTokens(r){return r}emStrongMask(r){return r}provideLexer(r=this.block){return r?Q.lex:Q.lexInline}provideParser(r=this.block){return r?xe.parse:xe.parseInline}},Nc=new Set(["options","parser"]),jc=new Set(["options","rules","lexer"]),Dc=new Set(["options","block"]);function He(r,e){if(Array.isArray(e))for(let t=0;t<e.length;t++)r.push(e[t]);else r.push(e)}var Uc=class{#e=0;defaults=vs();options=this.setOptions;parse=this.#t(!0);parseInline=this.#t(!1);Parser=xe;Renderer=xn;TextRenderer=qs;Lexer=Q;Tokenizer=X;Hooks=ct;constructor(...r){this.use(...r)}walkTokens(r,e){return this.walkTokensWithExtensions(r,e,this.defaults.extensions)}walkTokensWithExtensions(r,e,t){let n=[];for(let s of r)switch(He(n,e.call(this,s)),s.type){case"table":{let i=s;for(let o of i.header)He(n,this.walkTokensWithExtensions(o.tokens,e,t));for(let o of i.rows)for(let a of o)He(n,this.walkTokensWithExtensions(a.tokens,e,t));break}case"list":{let i=s;He(n,this.walkTokensWithExtensions(i.items,e,t));break}default:{let i=s,o=t?.childTokens&&Object.hasOwn(t.childTokens,i.type)?t.childTokens[i.type]:void 0;o?o.forEach(a=>{if(i[a]){let l=i[a].flat(1/0);He(n,this.walkTokensWithExtensions(l,e,t))}}):i.tokens&&He(n,this.walkTokensWithExtensions(i.tokens,e,t))}}return n}use(...r){return r.forEach(e=>{let t={...e};if(t.async=this.defaults.async||t.async||!1,e.extensions){let n=this.defaults.extensions||{renderers:Object.create(null),childTokens:Object.create(null)};e.extensions.forEach(s=>{if(!s.name)throw new Error("extension name required");if("renderer"in s&&s.renderer){let i=s.renderer,o=n.renderers[s.name];o?n.renderers[s.name]=function(...a){let l=i.apply(this,a);return l===!1&&(l=o.apply(this,a)),l}:n.renderers[s.name]=i}if("tokenizer"in s&&s.tokenizer){if(!s.level||s.level!=="block"&&s.level!=="inline")throw new Error("extension level must be 'block' or 'inline'");let i=n[s.level];i?i.unshift(s.tokenizer):n[s.level]=[s.tokenizer],s.start&&(s.level==="block"?n.startBlock?n.startBlock.push(s.start):n.startBlock=[s.start]:s.level==="inline"&&(n.startInline?n.startInline.push(s.start):n.startInline=[s.start]))}"childTokens"in s&&s.childTokens&&(n.childTokens[s.name]=s.childTokens)}),t.extensions=n}else"extensions"in t&&delete t.extensions;if(e.renderer){let n=this.defaults.renderer||new xn(this.defaults);for(let s in e.renderer){if(!(s in n)||s in Object.prototype)throw new Error(`renderer '${s}' does not exist`);if(Nc.has(s))continue;let i=s,o=e.renderer[i];if(o===void 0)continue;let a=n[i];n[i]=(...l)=>{let d=o.apply(n,l);return d===!1&&(d=a.apply(n,l)),d===!1?"":d??""}}t.renderer=n}else"renderer"in t&&delete t.renderer;if(e.tokenizer){let n=this.defaults.tokenizer||new X(this.defaults);for(let s in e.tokenizer){if(!(s in n)||s in Object.prototype)throw new Error(`tokenizer '${s}' does not exist`);if(jc.has(s))continue;let i=s,o=e.tokenizer[i];if(o===void 0)continue;let a=n[i];n[i]=(...l)=>{let d=o.apply(n,l);return d===!1&&(d=a.apply(n,l)),d}}t.tokenizer=n}else"tokenizer"in t&&delete t.tokenizer;if(e.hooks){let n=this.defaults.hooks||new ct;for(let s in e.hooks){if(!(s in n)||s in Object.prototype)throw new Error(`hook '${s}' does not exist`);if(Dc.has(s))continue;let i=s,o=e.hooks[i];if(o===void 0)continue;let a=n[i];if(ct.passThroughHooks.has(s)){let l=ct.passThroughHooksRespectAsync.has(s);n[i]=function(d){let u=(this&&typeof this=="object"?"options"in this&&this.options?this:"lexer"in this?this.lexer?.options?.hooks:void 0:void 0)??n;if(l&&u.options.async)return(async()=>{let m=await o.call(u,d);return a.call(u,m)})();let c=o.call(u,d);return a.call(u,c)}}else n[i]=function(...l){let d=this&&typeof this=="object"&&this.options?this:n;if(d.options.async)return(async()=>{let c=await o.apply(d,l);return c===!1&&(c=await a.apply(d,l)),c})();let u=o.apply(d,l);return u===!1&&(u=a.apply(d,l)),u}}t.hooks=n}else"hooks"in t&&delete t.hooks;if(e.walkTokens){let n=this.defaults.walkTokens,s=e.walkTokens;t.walkTokens=function(i){let o=[];return He(o,s.call(this,i)),n&&He(o,n.call(this,i)),o}}else"walkTokens"in t&&delete t.walkTokens;this.defaults={...this.defaults,...t}}),this}setOptions(r){return this.defaults={...this.defaults,...r},this}lexer(r,e){return Q.lex(r,e??this.defaults)}parser(r,e){return xe.parse(r,e??this.defaults)}#t(r){return(e,t)=>{let n={...t},s={...this.defaults,...n},i=this.#r(!!s.silent,!!s.async);if(this.defaults.async===!0&&n.async===!1)return i(new Error("marked(): The async option was set to true by an extension. Remove async: false from the parse options object to return a Promise."));if(typeof e>"u"||e===null)return i(new Error("marked(): input parameter is undefined or null"));if(typeof e!="string")return i(new Error("marked(): input parameter is of type "+Object.prototype.toString.call(e)+", string expected"));if(s.hooks&&((s.async||this.#e||s.hooks!==this.defaults.hooks)&&Object.getPrototypeOf(s.hooks)===ct.prototype&&(s.hooks=Object.assign(Object.create(ct.prototype),s.hooks)),s.hooks.options=s,s.hooks.block=r),s.async)return(async()=>{let a=s.hooks?await s.hooks.preprocess(e):e,l=await(s.hooks?await s.hooks.provideLexer(r):r?Q.lex:Q.lexInline)(a,s),d=s.hooks?await s.hooks.processAllTokens(l):l;s.walkTokens&&await Promise.all(this.walkTokensWithExtensions(d,s.walkTokens,s.extensions));let u=await(s.hooks?await s.hooks.provideParser(r):r?xe.parse:xe.parseInline)(d,s);return s.hooks?await s.hooks.postprocess(u):u})().catch(i);let o=s.hooks;try{o&&(this.#e++,e=o.preprocess(e));let a=(s.hooks?s.hooks.provideLexer(r):r?Q.lex:Q.lexInline)(e,s);s.hooks&&(a=s.hooks.processAllTokens(a)),s.walkTokens&&this.walkTokensWithExtensions(a,s.walkTokens,s.extensions);let l=(s.hooks?s.hooks.provideParser(r):r?xe.parse:xe.parseInline)(a,s);return s.hooks&&(l=s.hooks.postprocess(l)),l}catch(a){return i(a)}finally{o&&this.#e--}}}#r(r,e){return t=>{let n=t instanceof Error?t:new Error(String(t)),s=n.message+`
Please report this to https://github.com/markedjs/marked.`;if(r){let i="<p>An error occurred:</p><pre>"+ne(s,!0)+"</pre>";return e?Promise.resolve(i):i}try{n.message=s}catch{}if(e)return Promise.reject(n);throw n}}},pt=new Uc;function q(r,e){return pt.parse(r,e)}function zc(r,e){return pt.parseInline(r,e)}q.options=q.setOptions=function(r){return pt.setOptions(r),q.defaults=pt.defaults,Io(q.defaults),q};q.getDefaults=vs;q.defaults=Me;function Bc(...r){return pt.use(...r),q.defaults=pt.defaults,Io(q.defaults),q}q.use=Bc;q.walkTokens=function(r,e){return pt.walkTokens(r,e)};q.parseInline=zc;q.Parser=xe;q.parser=xe.parse;q.Renderer=xn;q.TextRenderer=qs;q.Lexer=Q;q.lexer=Q.lex;q.Tokenizer=X;q.Hooks=ct;q.parse=q;var _f=q.options,Ef=q.setOptions,Cf=q.walkTokens,Rf=q.parseInline;var If=xe.parse,Pf=Q.lex;var Hc=new Map(Object.entries({amp:"&",lt:"<",gt:">",quot:'"',apos:"'",nbsp:"\xA0",mdash:"\u2014",ndash:"\u2013"})),Fc=/^[-+−]?[$€£]?[-+−]?[\d.,\s]*\d ?[%kKM]?$/;function da(r,e){try{return p`<div class="markdown">${ca(new Q({gfm:!0}).lex(r),e)}</div>`}catch{return p`<div class="plain">${r}</div>`}}function ca(r,e,t=0){if(t>40)return r.map(s=>s.raw);let n=s=>ca(s,e,t+1);return r.map(s=>{switch(s.type){case"space":case"def":return g;case"paragraph":return p`<p dir="auto">${n(s.tokens)}</p>`;case"heading":return p`<h2 dir="auto" data-depth=${s.depth}>${n(s.tokens)}</h2>`;case"blockquote":return p`<blockquote>${n(s.tokens)}</blockquote>`;case"list":{let i=s.items.map(o=>p`<li>${n(o.tokens)}</li>`);return s.ordered?p`<ol start=${s.start}>
              ${i}
            </ol>`:p`<ul>
              ${i}
            </ul>`}case"checkbox":{let i=s.checked?e.checked:e.unchecked;return p`<input
          type="checkbox"
          disabled
          .checked=${s.checked}
          aria-label=${i}
        /> `}case"code":return p`<pre
          tabindex="0"
          role="group"
          aria-label=${s.lang||e.code}
        ><code>${s.text}</code></pre>`;case"table":return Vc(s,n,e);case"hr":return p`<hr />`;case"br":return p`<br />`;case"strong":return p`<strong>${n(s.tokens)}</strong>`;case"em":return p`<em>${n(s.tokens)}</em>`;case"del":return p`<del>${n(s.tokens)}</del>`;case"codespan":return p`<code>${s.text}</code>`;case"link":return la(s.href,n(s.tokens));case"image":return la(s.href,A(e.image,{text:s.text||s.href}));case"text":return s.tokens?n(s.tokens):ua(s.text);case"escape":return s.text;case"html":return/^<br\s*\/?>$/i.test(s.raw)?p`<br />`:s.block?p`<p class="plain">${s.raw.trimEnd()}</p>`:s.raw;default:return s.raw}})}function Vc(r,e,t){let n=r.align.map((i,o)=>i??(r.rows.every(a=>Fc.test(a[o]?.text??""))?"right":"left")),s=i=>i.map(o=>e(o.tokens));return Ns(s(r.header),r.rows.map(s),n,t)}function Ns(r,e,t,n){let s=i=>i.map((o,a)=>p`<td data-align=${t[a]}>${o}</td>`);return p`<div class="grid" tabindex="0" role="group" aria-label=${n.table}>
    <table>
      <thead>
        <tr>
          ${r.map((i,o)=>p`<th scope="col" data-align=${t[o]}>${i}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${e.map(i=>p`<tr>
              ${s(i)}
            </tr>`)}
      </tbody>
    </table>
  </div>`}function la(r,e){if(!/^(https?:\/\/|mailto:)/i.test(r))return e;let t=ua(r);return p`<a href=${t} title=${t} target="_blank" rel="noopener noreferrer"
    >${e}</a
  >`}function ua(r){return r.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi,(e,t,n)=>t?String.fromCodePoint(+`0${t}`||65533):Hc.get(n)??e)}var vn=O`
  .markdown,
  .plain {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .plain {
    white-space: pre-wrap;
  }
  .markdown :is(p, ul, ol, blockquote, pre, .grid, hr) {
    margin: 0.7em 0;
  }
  .markdown h2 {
    margin: 1.2em 0 0.4em;
    font-size: 1em;
    font-weight: 600;
    line-height: 1.3;
  }
  .markdown h2[data-depth="1"] {
    font-size: 1.3em;
  }
  .markdown h2[data-depth="2"] {
    font-size: 1.15em;
  }
  .markdown.markdown > :first-child {
    margin-top: 0;
  }
  .markdown.markdown > :last-child {
    margin-bottom: 0;
  }
  .markdown :is(ul, ol) {
    padding-inline-start: 1.4em;
  }
  .markdown li > :is(ul, ol) {
    margin: 0;
  }
  li::marker {
    color: var(--_muted);
  }
  strong {
    font-weight: 600;
  }
  a {
    color: var(--_accent);
    text-underline-offset: 2px;
  }
  hr {
    border: 0;
    border-top: 1px solid var(--_border);
  }
  blockquote {
    padding-inline-start: 12px;
    border-inline-start: 2px solid var(--_border-strong);
    color: var(--_muted);
  }
  code {
    padding: 0.1em 0.35em;
    border-radius: 4px;
    background: var(--_hover);
    font: 0.88em var(--_mono);
  }
  pre {
    margin: 0;
    padding: 10px 12px;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: 8px;
    background: var(--_subtle);
    font: 12.5px / 1.55 var(--_mono);
  }
  pre code {
    padding: 0;
    background: none;
    font: inherit;
  }
  .grid {
    max-width: 100%;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: 8px;
    background: var(--_surface);
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 13px;
    line-height: 1.45;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 6px 12px;
    text-align: start;
    vertical-align: top;
    overflow-wrap: normal;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--_subtle);
    color: var(--_muted);
    font-size: 12px;
    font-weight: 500;
  }
  td {
    border-top: 1px solid var(--_border);
  }
  [data-align="right"] {
    text-align: end;
    white-space: nowrap;
  }
  [data-align="center"] {
    text-align: center;
  }
`;var Wc="button, a, label, input, textarea, select, summary, .drawing",Jc="label, textarea, input, .drawing, [aria-expanded], [data-does=previous], [data-does=next]";function kn(r){let e=r.composedPath().filter(t=>t instanceof Element);return{control:e.filter(t=>t.matches(Wc)).at(-1),ours:e.some(t=>t.localName.startsWith("cuecard-"))}}function fa(r,e){return!r?.ours&&!e.ours?!1:r?.control!==e.control?!0:e.control!==void 0&&!e.control.matches(Jc)}function ga(r){r.preventDefault(),r.stopImmediatePropagation()}var pa,ha;function ma(r){r.detail>1?fa(pa,kn(r))&&ga(r):r.type==="mousedown"&&(pa=kn(r))}function Gc(r){r.key==="Enter"&&(r.repeat?fa(ha,kn(r))&&ga(r):ha=kn(r))}addEventListener("mousedown",ma,!0);addEventListener("click",ma,!0);addEventListener("keydown",Gc,!0);function pr(r){return r.preventDefault(),r.currentTarget}function $n(r,e){r.setCustomValidity(e),r.reportValidity()}function Sn(r){let e=r.currentTarget;for(let t of e.querySelectorAll("input, textarea"))t.setCustomValidity("")}function xa(r,e){return p`<label
    >${r}<textarea
      class="field"
      rows="1"
      spellcheck="false"
      .value=${D(e,2)}
    ></textarea>
  </label>`}function ba(r,e,t){let n=r.querySelectorAll("textarea"),s=[];for(let[i,[o,a]]of Object.entries(e).entries()){let l=n[i];try{let d=l.value===D(a,2).replace(/\r\n?/g,`
`);s.push([o,d?a:typeof a=="string"?l.value:kt(l.value)])}catch{return void $n(l,t.invalidJson)}}return Object.fromEntries(s)}function wa(r,e,t){let n=Kc(r,e);return p`<form @submit=${i=>{let o=pr(i),a=new FormData(o),l=n.map((u,c)=>a.getAll(`q${c}`).map(String).filter(m=>m.trim())),d=l.findIndex(u=>!u.length);if(d>=0)return $n(o.querySelector(`[name=q${d}]`),e.answerNeeded);t({answers:l.map((u,c)=>n[c].multiple?u:u[0])})}} @input=${Sn}>
    ${n.map((i,o)=>Zc(i,`q${o}`,e))}
    <div class="actions">
      <button class="button primary">${e.submitAnswer}</button>
      <button type="button" class="button quiet" @click=${()=>t()}>${e.skip}</button>
    </div>
  </form>`}function Kc({metadata:r,message:e},t){let n=J(r)&&r.questions,s=Array.isArray(n)?n.filter(J):[];return s.length?s:[{question:e??t.question}]}function Zc(r,e,t){let n=Array.isArray(r.options)?r.options:[],s=n.length?t.otherAnswer:t.yourAnswer,i=r.multiple?"checkbox":"radio";return p`<fieldset @input=${r.multiple?g:Qc}>
    <legend>${r.question}</legend>
    ${n.map(o=>p`<label class="option"><input type=${i} name=${e} value=${o} />${o}</label>`)}
    ${r.free_text||!n.length?p`<input
            class="field"
            name=${e}
            aria-label=${s}
            placeholder=${s}
            autocomplete="off"
          />`:g}
  </fieldset>`}function Qc(r){for(let e of r.currentTarget.querySelectorAll("input"))e!==r.target&&(e.type==="radio"?e.checked=!1:e.value="")}var ya=O`
  .request,
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
  .request {
    padding: 12px 14px 14px;
    border-radius: 8px;
    font-size: 13.5px;
    border: 1px solid color-mix(in srgb, var(--_warning) 32%, var(--_surface));
    background: light-dark(
      color-mix(in srgb, #ffb224 7%, var(--_surface)),
      color-mix(in srgb, var(--_warning) 5%, var(--_surface))
    );
  }
  .expired {
    border: 1px dashed var(--_border-strong);
    background: var(--_subtle);
  }
  .expired .heading,
  .lapse {
    margin: 0;
    color: var(--_muted);
  }
  [aria-busy="true"] .button {
    opacity: 0.5;
    cursor: default;
  }
  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    color: var(--_warning);
    font-size: 12.5px;
    font-weight: 600;
  }
  .deadline {
    margin-inline-start: auto;
    color: var(--_muted);
    font-weight: 400;
  }
  .subject,
  legend {
    margin: -4px 0 0;
    padding: 0;
    font-size: 14px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .retry {
    margin: 0;
    color: var(--_danger);
  }
  .proposed {
    padding: 8px 12px;
    border: 1px solid var(--_border);
    border-radius: 7px;
    background: var(--_surface);
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    margin-top: 2px;
  }
  label {
    display: grid;
    gap: 4px;
    color: var(--_muted);
    font-size: 12.5px;
  }
  .field {
    color: var(--_text);
    font-size: 13.5px;
  }
  textarea.field {
    max-height: 16em;
    font-family: var(--_mono);
    field-sizing: content;
    resize: vertical;
  }
  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    min-width: 0;
    margin: 0 0 4px;
    padding: 0;
    border: 0;
  }
  legend {
    margin: 0 0 6px;
    white-space: pre-wrap;
  }
  .option {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 34px;
    padding: 4px 12px 4px 10px;
    border: 1px solid var(--_border-strong);
    border-radius: 7px;
    background: var(--_surface);
    color: var(--_text);
    font-size: 13.5px;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .option:has(:checked) {
    border-color: var(--_accent);
  }
  .option input {
    flex: none;
    margin: 0;
    accent-color: var(--_accent);
  }
  @media (pointer: coarse) {
    .field {
      font-size: 16px;
    }
  }
`;var Yc=4e3,Xc=50,js=30,ka=500;function ft(r,e,t){if(ht(r))return va(r,e,t);let n=J(r)?Object.entries(r):[];return!n.length||n.length>js?Ds(r,e,t):p`<dl class="fields">
    ${n.map(([s,i])=>p`<dt>${s.slice(0,ka)}</dt>
          <dd>
            ${(ht(i)?va:Ds)(i,`${e}/${s}`,t)}
          </dd>`)}
  </dl>`}function ht(r){return Array.isArray(r)&&r.length>0&&r.every(J)}function va(r,e,t){let n=r.slice(0,Xc*t.pages(e)),s=[...new Set(n.flatMap(Object.keys))],i=n.map(d=>s.slice(0,js).map(u=>eu(d,u)));if(!(s.length&&s.length<=js)||i.flat().some(d=>d.length>ka))return Ds(r,e,t);let a=s.map(d=>n.every(u=>u[d]==null||typeof u[d]=="number"||Nr(u[d]))?"right":"left"),l=$a(r.length-n.length,t.strings.moreRows,e,t);return p`${Ns(s,i,a,t.strings)}${l}`}function eu(r,e){return Object.hasOwn(r,e)?D(r[e]):""}function Ds(r,e,t){let n=D(r),s=n.length>100?D(r,2):n;return Us(s,e,t,i=>p`<div class="value">${i}</div>`)}function Us(r,e,t,n,s=Yc){let i=r.slice(0,s*t.pages(e));return p`${n(i)}${$a(r.length-i.length,t.strings.moreText,e,t)}`}function $a(r,e,t,n){if(!r)return g;let s=A(e,{count:r.toLocaleString()});return p`<button class="more" @click=${()=>n.showMore(t)}>${s}</button>`}var An=O`
  .fields {
    display: grid;
    grid-template-columns: fit-content(30%) minmax(0, 1fr);
    gap: 4px 16px;
    align-items: baseline;
    margin: 0;
  }
  dt {
    color: var(--_muted);
    font-size: 12.5px;
    overflow-wrap: anywhere;
  }
  dd {
    margin: 0;
  }
  .value {
    font: 12.5px / 1.6 var(--_mono);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .more {
    justify-self: start;
    min-height: 24px;
    margin-top: 4px;
    color: var(--_accent);
    font-size: 12.5px;
    font-weight: 500;
  }
`;var tu=3e4;function Bs(r){return new CustomEvent("cuecard-answer",{detail:r,bubbles:!0,composed:!0,cancelable:!0})}var zs=class extends W{constructor(){super(...arguments);this.shown=new Map}static{this.properties={interrupt:{},label:{},args:{},strings:{},refused:{},withdrawn:{},approver:{type:Boolean},busy:{type:Boolean},error:{},mode:{state:!0}}}pages(t){return this.shown.get(t)??1}showMore(t){this.shown.set(t,this.pages(t)*4),this.requestUpdate()}get details(){return J(this.interrupt.metadata)?this.interrupt.metadata:{}}get proposed(){let{args:t}=this.details;return t==null||D(t)===D(me(D(this.args),JSON.parse))?this.args:t}get draft(){let t=(this.refused??this.withdrawn)?.payload;return J(t)&&J(t.editedArgs)?t.editedArgs:void 0}willUpdate(){!this.hasUpdated&&this.draft&&this.details.editable&&(this.mode="edit")}connectedCallback(){super.connectedCallback(),this.requestUpdate()}disconnectedCallback(){super.disconnectedCallback(),clearTimeout(this.timer)}get deadline(){return Date.parse(D(this.details.expiresAt??this.interrupt.expiresAt))}get approvers(){return this.approver?"":D(this.details.approvers)}updated(){clearTimeout(this.timer);let t=this.deadline-Date.now();t>-1e3&&this.isConnected&&(this.timer=setTimeout(()=>this.requestUpdate(),Math.min(Math.abs(t)+1,tu)))}render(){let{strings:t,deadline:n,approvers:s}=this,i=this.interrupt.reason==="input_required",o=Date.now()>n,a=n?new Date(n).toLocaleString([],{dateStyle:"medium",timeStyle:"short"}):"",l=s?A(t.waitingFor,{approvers:s}):t.approvalNeeded,d=o?t.expired:i?t.question:l,u=this.error??(this.refused&&t.notAccepted),c=()=>i?wa(this.interrupt,t,m=>this.send(m)):this.approvalForm();return p`<div
      class=${o?"request expired":"request"}
      role="group"
      aria-label=${this.label?`${d}: ${this.label}`:d}
      aria-busy=${!!this.busy}
      @keydown=${this.onKey}
    >
      <div class="heading">
        ${M(o?"denied":i?"question":"shield")}${d}
        ${a&&!o?p`<span class="deadline">${A(t.expiresAt,{time:a})}</span>`:g}
        ${this.busy?p`<span class="deadline" role="status">${t.answerSending}</span>`:g}
      </div>
      ${u?p`<p class="retry" role="alert">${u}</p>`:g}
      ${o?this.expiredView(a):c()}
    </div>`}expiredView(t){let{strings:n}=this;return p`${this.subject()}
      <p class="lapse" role="status">${A(n.expiredAt,{time:t})}</p>
      ${this.approver?g:this.cancelButton(n.goOn)}`}cancelButton(t){return p`<div class="actions">
      <button class="button" @click=${()=>this.send()}>${t}</button>
    </div>`}subject(){let t=this.details.label??this.interrupt.message;return t&&t!==this.label?p`<p class="subject">${t}</p>`:g}approvalForm(){let{strings:t,proposed:n}=this,s=J(n)?Object.entries(n):[],i=this.subject(),o=p`<button type="button" class="button quiet" @click=${()=>this.enter("ask")}>
      ${t.back}
    </button>`;if(this.mode==="edit")return p`${i}
        <form @submit=${this.approveEdited} @input=${Sn}>
          ${Object.entries(this.draft??n).map(([d,u])=>xa(d,u))}
          <div class="actions">
            <button class="button primary">${t.approveEdited}</button>${o}
          </div>
        </form>`;let a=this.mode==="deny"?p`<form @submit=${this.deny}>
            <label
              >${t.denyReason}<input class="field" name="reason" autocomplete="off"
            /></label>
            <div class="actions">
              <button class="button primary">${t.deny}</button>${o}
            </div>
          </form>`:p`<div class="actions">
            <button class="button primary" @click=${()=>this.send({approved:!0})}>
              ${t.approve}
            </button>
            ${this.details.remember?p`<button class="button" @click=${()=>this.send({approved:!0,remember:"thread"})}>${t.alwaysAllow}</button>`:g}
            <button class="button" data-enters="deny" @click=${()=>this.enter("deny")}>
              ${t.deny}
            </button>
            ${this.details.editable&&s.length?p`<button
                    class="button quiet"
                    data-enters="edit"
                    @click=${()=>this.enter("edit")}
                  >
                    ${t.editArguments}
                  </button>`:g}
          </div>`,l=n==null||J(n)&&!s.length;return p`${i}${l?g:p`<div class="proposed">${ft(n,"",this)}</div>`}${this.approvers?this.cancelButton(t.withdraw):a}`}async enter(t){let n=this.mode;this.mode=t,await this.updateComplete,this.renderRoot.querySelector(t==="ask"?`[data-enters=${n}]`:".field")?.focus()}onKey(t){t.key!=="Escape"||(this.mode??"ask")==="ask"||(t.stopPropagation(),this.enter("ask"))}deny(t){let n=pr(t).querySelector("input").value.trim();this.send(n?{approved:!1,reason:n}:{approved:!1})}approveEdited(t){let n=ba(pr(t),this.proposed,this.strings);n&&this.send({approved:!0,editedArgs:n})}send(t){let n=this.interrupt.id,s=t?{interruptId:n,status:"resolved",payload:t}:{interruptId:n,status:"cancelled"};this.busy||this.dispatchEvent(Bs(s))}static{this.styles=[ge,vn,An,ya]}};customElements.define("cuecard-request",zs);function ru(r,e,t={}){async function n(s,i){let o=`${r.replace(/\/$/,"")}/threads/${encodeURIComponent(e)}`,a=await fetch(`${o}/${s}`,{method:"POST",headers:{...t,"Content-Type":"application/json"},body:JSON.stringify(i)});if(a.ok)return a.json();throw new Error((await a.json().catch(()=>({}))).detail??a.statusText)}return{answer:async s=>(await n("answers",{resume:[s]})).answers[0],stop:s=>n("cancel",{subagentRunId:s})}}function Tn(r){return r instanceof Error?r.message:""}var _n=class{constructor(e){this.host=e}#e=new Map;to(e){return this.#e.get(e??"")}forCall(e){return[...this.#e.values()].findLast(t=>t.callId===e)}async give({id:e,toolCallId:t},n){let{host:s}=this,i={entry:n,callId:t,state:"held"};if(this.#e.set(e,i),s.changed(),!s.actions.answer)return this.handOver();if(s.tell(n)){i.state="sending";try{i.outcome=await s.actions.answer(n),i.state="settled"}catch(o){Object.assign(i,{state:"failed",error:Tn(o)})}s.changed()}}withdraw(e){e.state="withdrawn",this.host.changed()}wasRefused({handedAt:e,entry:t}){let{interrupts:n}=this.host.turn;return n.some(({id:i})=>i===t.interruptId)&&!!e&&e!==n}#t(){return this.host.turn.interrupts.flatMap(({id:e})=>this.to(e)??[]).filter(e=>["held","settled"].includes(e.state)&&!this.wasRefused(e))}handed(){return this.#t().flatMap(({handedAt:e,entry:t})=>e?[t]:[])}handOver(){if(this.host.actions.answer)return;let e=this.#t().filter(({handedAt:t})=>!t);for(let t of e)t.handedAt=this.host.turn.interrupts,this.host.tell(t.entry)}};var hr=(r,e)=>{let t=r._$AN;if(t===void 0)return!1;for(let n of t)n._$AO?.(e,!1),hr(n,e);return!0},En=r=>{let e,t;do{if((e=r._$AM)===void 0)break;t=e._$AN,t.delete(r),r=e}while(t?.size===0)},Sa=r=>{for(let e;e=r._$AM;r=e){let t=e._$AN;if(t===void 0)e._$AN=t=new Set;else if(t.has(r))break;t.add(r),iu(e)}};function nu(r){this._$AN!==void 0?(En(this),this._$AM=r,Sa(this)):this._$AM=r}function su(r,e=!1,t=0){let n=this._$AH,s=this._$AN;if(s!==void 0&&s.size!==0)if(e)if(Array.isArray(n))for(let i=t;i<n.length;i++)hr(n[i],!1),En(n[i]);else n!=null&&(hr(n,!1),En(n));else hr(this,r)}var iu=r=>{r.type==ue.CHILD&&(r._$AP??=su,r._$AQ??=nu)},qt=class extends oe{constructor(){super(...arguments),this._$AN=void 0}_$AT(e,t,n){super._$AT(e,t,n),Sa(this),this.isConnected=e._$AU}_$AO(e,t=!0){e!==this.isConnected&&(this.isConnected=e,e?this.reconnected?.():this.disconnected?.()),t&&(hr(this,e),En(this))}setValue(e){if(Or(this._$Ct))this._$Ct._$AI(e,this);else{let t=[...this._$Ct._$AH];t[this._$Ci]=e,this._$Ct._$AI(t,this,0)}}disconnected(){}reconnected(){}};var Hs=class extends qt{render(e,t,n){return e.set(t,()=>this.setValue(n())),n()}},ou=re(Hs),Cn=class{#e=new WeakMap;#t;place(e,t){return ou(this.#e,e,t)}changes(e,t){let n=this.#t;this.#t={turn:e,revision:e.revision,version:t};let i=n?.turn===e&&n.version===t?e.changedSince(n.revision):null;return i||(this.#e=new WeakMap),i}apply(e){for(let t of e)this.#e.get(t)?.(),t instanceof De&&t.card&&this.#e.get(t.card)?.()}};function In(r,e){return r&&e&&Object.hasOwn(r,e)?r[e]:void 0}var Rn=class{constructor(){this.drawn=new WeakMap}of(e,t,n,s){let i=this.drawn.get(e);return i?.by!==t&&(i={by:t,node:au(t,n(),s)},this.drawn.set(e,i)),i.node}};function au(r,e,t){try{let n=r(e,t);if(n instanceof DocumentFragment){let s=document.createElement("div");return s.append(n),s}return n instanceof Node||typeof n=="string"?n:null}catch(n){return console.warn(`cuecard: the renderer for "${t.name}" threw.`,n),null}}var Pn=class{constructor(e,t,n){this.turn=e;this.redraw=t;this.tell=n;this.strings=at;this.renderers={};this.version=0;this.sending=!1;this.actions={};this.queued=[];this.drawings=new Rn;this.places=new Cn;this.answers=new _n(this);this.stops=new Map;this.toggles=new Map;this.unfolded=new Set;this.shown=new Map}isOpen(e){let t=this.toggles.get(e.id);return t?t.open||e.requests.some(({id:n})=>!t.seen.includes(n)):e.status!=="completed"}toggle(e){let t=e.at(-1),n=!this.isOpen(t);n&&this.hold(e),this.toggles.set(t.id,{open:n,seen:t.requests.map(({id:s})=>s)}),this.changed()}isUnfolded(e){return this.unfolded.has(e)}toggleRow(e,t){this.unfolded.delete(e)||(this.unfolded.add(e),this.hold(t)),this.changed()}hold(e){for(let t of e)this.toggles.set(t.id,{open:!0,seen:[]})}pages(e){return this.shown.get(e)??1}showMore(e){this.shown.set(e,this.pages(e)*4),this.changed()}changed(){this.version++,this.redraw()}};function Aa(r,e){let{actions:t,strings:n,stops:s}=e,{id:i,title:o}=r.current,[a,l]=["message","stop"].map(f=>t[f]&&r.controls.includes(f));if(!a&&!l)return g;let d=s.get(i),u=!!d&&d.error===void 0,c=p`<button class="control" @click=${()=>t.message(i,o)}>
    ${n.messageAgent}
  </button>`,m=p`<button
    class="control"
    aria-disabled=${u}
    @click=${()=>u||lu(r,e)}
  >
    ${u?n.stoppingCard:n.stopCard}
  </button>`;return p`<div class="controls">
      ${a&&!u?c:g}${l?m:g}
    </div>
    ${d&&!u?p`<div class="failure" role="alert">${n.stopFailed} ${d.error}</div>`:g}`}async function lu(r,e){let t={},n=r.invocations.filter(({status:s,controls:i})=>Ae(s)&&i.includes("stop"));for(let{id:s}of n)e.stops.set(s,t);e.changed();try{await Promise.all(n.map(({id:s})=>e.actions.stop(s)))}catch(s){t.error=Tn(s),e.changed()}}function Fs({text:r,toTitle:e,status:t},{strings:n}){let s={sent:n.postSent,read:n.postRead,unread:n.postUnread},i=e?`${A(n.postedTo,{title:e})} \xB7 `:"";return p`<div class="posted" data-status=${t}>
    <span class="sr-only">${n.youWrote}</span>
    <div class="bubble" dir="auto">${r}</div>
    <div class="receipt">${i}${s[t]}${t==="read"?M("check"):g}</div>
  </div>`}function Ta(r,e,t){if(!r.length)return g;let n=new Set(e.posted.map(({id:i})=>i)),s=e.children.flatMap(i=>Ct(i).invocations);return r.filter(({id:i})=>!n.has(i)).map(({content:i,subagentRunId:o})=>{let a=s.find(({id:l})=>l===o)?.title??null;return Fs({text:i,toTitle:a,status:"sent"},t)})}var _a=O`
  .below {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 12px;
    margin-inline-start: 24px;
  }
  .below > .subline {
    flex: 1 1 12em;
    margin-inline: 0 22px;
  }
  .below > .failure {
    flex-basis: 100%;
  }
  .controls {
    display: flex;
    flex-wrap: wrap;
    gap: 0 2px;
    margin-inline: auto -6px;
  }
  .control {
    position: relative;
    z-index: 2;
    min-height: 24px;
    padding: 0 6px;
    border-radius: 6px;
    color: var(--_muted);
    font-size: 12px;
    font-weight: 500;
  }
  .control:not([aria-disabled="true"]):hover {
    background: var(--_hover);
    color: var(--_text);
  }
  .control[aria-disabled="true"] {
    cursor: default;
  }
  .posted {
    display: grid;
    justify-items: end;
    gap: 2px;
  }
  .bubble {
    max-width: 85%;
    padding: 7px 12px;
    border-radius: 14px;
    background: var(--_hover);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .receipt {
    display: flex;
    align-items: center;
    gap: 4px;
    color: var(--_muted);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .receipt .icon {
    width: 13px;
    height: 13px;
  }
  [data-status="unread"] > .receipt,
  .lost > .icon {
    color: var(--_warning);
  }
  @media (pointer: coarse) {
    .control {
      min-height: 32px;
    }
  }
`;var Ea=O`
  :host {
    position: relative;
    container-type: inline-size;
  }
  .turn,
  .body,
  .panel,
  .outcomes {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .turn {
    gap: 10px;
    outline: 0;
  }
  .turn > .text {
    padding: 4px 0;
  }
  .card,
  .row,
  .note,
  .failure {
    font-size: 13.5px;
    line-height: 1.55;
  }
  b {
    font-weight: 600;
  }

  .card[data-status="running"],
  [data-mark="running"] {
    --tone: var(--_accent);
  }
  .card[data-status="completed"] {
    --tone: var(--_success);
  }
  .card[data-status="suspended"],
  [data-mark="suspended"] {
    --tone: var(--_warning);
  }
  .card[data-status="failed"],
  [data-mark="failed"] {
    --tone: var(--_danger);
  }
  .card[data-status="stopped"],
  .card[data-status="queued"],
  :where(.row) {
    --tone: var(--_muted);
  }

  .card[data-depth="1"] {
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_surface);
    box-shadow: 0 1px 2px rgb(0 0 0 / 0.04);
  }
  .card[data-depth="1"][data-status="stopped"] {
    border-style: dashed;
    border-color: var(--_border-strong);
  }
  .card[data-depth="1"][data-status="failed"] {
    border-color: color-mix(in srgb, var(--tone) 35%, var(--_surface));
  }
  .head,
  .row > .line {
    position: relative;
    margin: 0 -6px;
    padding: 4px 6px;
    border-radius: 6px;
  }
  [data-depth="1"] > .head {
    margin: 0;
    padding: 10px 14px;
    border-radius: calc(var(--_radius) - 1px);
  }
  [data-depth="1"] > .head:not(:last-child) {
    border-end-start-radius: 0;
    border-end-end-radius: 0;
  }
  @media (hover: hover) {
    :is(.head, .row > .line):hover {
      background: var(--_subtle);
    }
  }

  .line {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 22px;
  }
  .line > .icon {
    color: var(--tone);
  }
  .line > [data-icon="chevron"] {
    width: 14px;
    height: 14px;
    color: var(--_muted);
    opacity: 0.7;
    transition: rotate 0.15s;
  }
  .line:has(> [aria-expanded="true"]) > [data-icon="chevron"] {
    rotate: 90deg;
  }
  @media (hover: hover) {
    .row > .line:not(:hover, :focus-within) > [aria-expanded="false"] ~ [data-icon="chevron"] {
      opacity: 0;
    }
  }
  .toggle {
    min-width: 0;
    outline: 0;
    overflow-wrap: anywhere;
  }
  .toggle::after {
    content: "";
    position: absolute;
    inset: 0;
    z-index: 1;
    border-radius: 6px;
  }
  .toggle:focus-visible::after {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .head .toggle {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
  }
  .row .toggle {
    flex: 0 0 auto;
    max-width: 62%;
  }
  .title {
    font-weight: 600;
  }
  [data-depth="1"] > .head .title {
    font-size: 14px;
  }
  .badge {
    padding: 0 7px;
    border-radius: 99px;
    background: color-mix(in srgb, var(--tone) 10%, var(--_surface));
    color: var(--tone);
    font-size: 11.5px;
    font-weight: 500;
    line-height: 19px;
    white-space: nowrap;
  }
  .figures,
  .totals {
    display: flex;
    align-items: center;
    gap: 0 12px;
    color: var(--_muted);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .figures .elapsed {
    min-width: 42px;
    text-align: end;
  }
  .tokens[title] {
    z-index: 2;
    position: relative;
  }
  .totals {
    flex-wrap: wrap;
  }
  .totals:not(:has(*)) {
    display: none;
  }
  .state {
    display: flex;
    align-items: center;
    gap: 8px;
    font-size: 13px;
  }
  .preview,
  .subline {
    overflow: hidden;
    color: var(--_muted);
    font-size: 13px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .preview {
    flex: 1 1 0;
    min-width: 0;
  }
  :is(.call, .typed) .preview {
    font: 12px / 20px var(--_mono);
  }
  .doing {
    color: var(--_accent);
  }

  .body {
    gap: 1px;
    margin: 0 0 4px 7.5px;
    padding-inline-start: 15.5px;
    border-inline-start: 1px solid var(--_border);
  }
  [data-depth="1"] > .body {
    margin: 0;
    padding: 8px 14px 10px;
    border: 0;
    border-top: 1px solid var(--_border);
  }
  .body > .text {
    padding: 4px 0;
  }
  [data-depth="1"] > .body > .text {
    padding-inline-start: 24px;
  }
  .details {
    margin: 2px 0 8px;
    padding-inline-start: 24px;
  }
  .reasoning .details {
    color: var(--_muted);
  }
  .under {
    margin-block: 0 6px;
    margin-inline-start: 24px;
  }
  cuecard-request.under {
    margin-top: 2px;
  }
  cuecard-request[hidden] {
    display: none;
  }
  .turn > .under {
    margin-block: -4px 0;
  }
  .sent {
    display: flex;
    align-items: start;
    gap: 12px;
  }
  .sent .more {
    flex: none;
    min-height: 0;
    margin: 0;
  }
  .panel {
    gap: 12px;
    padding: 10px 12px;
    border-radius: 8px;
    background: var(--_subtle);
  }
  .panel .grid,
  .panel .value {
    max-width: 100%;
  }
  .panel .grid {
    max-height: 320px;
  }
  .caption {
    color: var(--_muted);
    font-size: 12px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .section > .caption {
    margin-bottom: 4px;
  }
  .speaker {
    color: var(--_muted);
    font-size: 12.5px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .drawing {
    min-width: 0;
    overflow-wrap: anywhere;
  }

  .body > .note {
    padding: 4px 0;
  }
  [data-decision="failed"] > .icon {
    color: var(--_danger);
  }
  .outcomes {
    gap: 4px;
    margin-bottom: 4px;
    padding-inline-start: 24px;
  }
  [data-depth="1"] > .outcomes {
    margin: 0;
    padding: 8px 14px;
    border-top: 1px solid var(--_border);
  }
  .failure {
    color: var(--_danger);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .failure b {
    display: block;
    color: inherit;
    font-weight: 600;
  }
  .failure code {
    background: none;
  }
  .box {
    margin: 4px 0;
    padding: 8px 12px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--_danger) 7%, var(--_surface));
  }

  @container (max-width: 480px) {
    .body {
      padding-inline-start: 8px;
    }
    [data-depth="1"] > :is(.head, .body, .outcomes) {
      padding-inline: 10px;
    }
    [data-depth="1"] > .body > .text,
    .details {
      padding-inline-start: 0;
    }
    .under:is(cuecard-request, .drawing) {
      margin-inline-start: 0;
    }
    th,
    td {
      padding-inline: 8px;
    }
    .count {
      display: none;
    }
    .figures .elapsed {
      min-width: 0;
    }
    .head .line:has(.tokens) {
      flex-wrap: wrap;
      row-gap: 0;
    }
    .head .line:has(.tokens) .figures {
      order: 1;
      width: 100%;
      padding-inline-start: 24px;
    }
  }
  @media (pointer: coarse) {
    .line {
      min-height: 28px;
    }
  }
`;function On(r,e){if(r.interrupt)return Ca(r.interrupt,e,r);let t=Ws(r,e);return t?p`<div class="under">${t}</div>`:g}function Vs(r,e){let t=rn(r,e.turn).map(n=>p`<div class="under">${Js(n,e.answers.to(n.interruptId),e)}</div>`);return p`${t}${so(r).map(n=>Ca(n,e))}`}function Ws(r,e,t=!1){let n=e.answers.forCall(r.id),s=du(r)??r.decision??n?.outcome;return!s||r.interrupt?null:Js(s,n,e,r,t&&s.decision!=="answered")}function du(r){let e=r.name===lr&&r.status==="completed"&&me(r.result??"");return ht(e)?{...r.decision,decision:"answered",answers:e}:null}function Js(r,e,{strings:t,user:n},s,i=!1){let a=(e?.state==="held"&&!e.handedAt||e?.outcome?.accepted===!1)&&r.decision!=="expired",l=s&&r.editedArgs&&me(s.written||"{}"),d=i?s?.label:void 0;return p`${tn(r,t,{subject:d,user:n,proposed:l})}${a?p`<div class="note lost" role="status">
          ${M("info")}<span>${t.answerLost}</span>
        </div>`:g}`}function Ca(r,e,t){let{answers:n,strings:s}=e,i=n.to(r.id),o=i&&n.wasRefused(i);if(i?.outcome&&!o)return p`<div class="under">${Js(i.outcome,i,e,t)}</div>`;if(i?.state==="held"&&!o)return cu(i,e);let a=u=>{u.stopPropagation(),n.give(r,u.detail)},l=i?.state==="sending",d=p`<cuecard-request
      class="under"
      ?hidden=${l}
      .interrupt=${r}
      .label=${t?.card?void 0:t?.label}
      .args=${t&&me(t.written||"{}")}
      .strings=${s}
      .error=${i?.state==="failed"?`${s.answerFailed} ${i.error}`:void 0}
      .refused=${o&&i.state==="held"?i.entry:void 0}
      .withdrawn=${i?.state==="withdrawn"?i.entry:void 0}
      @cuecard-answer=${a}
    ></cuecard-request
    >${l?p`<div class="under">${Ra(i,!0,s)}</div>`:g}`;return Jt(r.id,d)}function cu(r,e){let{strings:t}=e,n=e.sending||!!r.handedAt&&e.turn.status==="running",s=({target:i})=>{let o={interruptId:r.entry.interruptId};e.answers.withdraw(r),i.dispatchEvent(new CustomEvent("cuecard-withdraw",{detail:o,bubbles:!0,composed:!0}))};return p`<div class="under sent">
    ${Ra(r,n,t)}
    ${n?g:p`<button class="more" @click=${s}>${t.changeAnswer}</button>`}
  </div>`}function Ra({entry:r},e,t){return p`<div class="note pending">
    ${M(e?"running":"suspended")}<span
      ><b>${e?t.answerSending:t.answerHeld}</b> ${uu(r,t)}</span
    >
  </div>`}function uu({payload:r},e){return J(r)?r.answers?lt(r.answers):r.approved?r.remember?e.alwaysAllow:r.editedArgs?e.approveEdited:e.approve:[e.deny,r.reason].filter(Boolean).join(" \xB7 "):""}function Ia(r,e,t=!1){let n=Math.floor(r/1e3);if(n<1&&!t)return A(e.milliseconds,{ms:Math.round(r)});if(n<60)return A(e.seconds,{s:n<10&&!t?(r/1e3).toFixed(1):n});let s=Math.floor(n/60);return s<60?A(e.minutes,{m:s,s:n%60}):A(e.hours,{h:Math.floor(s/60),m:s%60})}var Gs=class extends qt{constructor(){super(...arguments);this.read=()=>""}render(t,n){return this.read=()=>Ia(Math.max(0,Date.now()-t),n,!0),this.isConnected&&this.reconnected(),this.read()}reconnected(){this.timer??=setInterval(()=>this.setValue(this.read()),1e3)}disconnected(){clearInterval(this.timer),this.timer=void 0}},pu=re(Gs);function Nt(r,e,t,n){return typeof r!="number"?g:t?p`<span class="elapsed">${pu(r,n)}</span>`:typeof e!="number"?g:p`<span class="elapsed">${Ia(Math.max(0,e-r),n)}</span>`}function Ks({usage:r,cost:e},t){let{inputTokens:n,outputTokens:s,totalTokens:i}=r??{},o=n!=null&&s!=null,a=i??(o?n+s:null),l=o?A(t.tokensInOut,{input:n.toLocaleString(),output:s.toLocaleString()}):g;return[a==null?g:p`<span class="tokens" title=${l}
          >${A(t.tokens,{count:a.toLocaleString()})}</span
        >`,typeof e=="number"?p`<span class="cost">${hu(e)}</span>`:g]}function hu(r){return r>0&&r<1e-4?"<$0.0001":`$${r.toFixed(r<1?4:2)}`}var jt=200,fu=3e4;function fr({key:r,kind:e,mark:t,label:n,preview:s,aside:i,details:o},a,l){let d=l.isUnfolded(r);return p`<div class="row ${e}" data-mark=${t}>
    <div class="line">
      ${M(t)}
      <button class="toggle" aria-expanded=${d} @click=${()=>l.toggleRow(r,a)}>
        ${n}
      </button>
      <span class="preview">${d?g:s?.slice(0,jt)}</span>
      <span class="figures">${i}</span>${M("chevron")}
    </div>
    ${d?p`<div class="details">${o()}</div>`:g}
  </div>`}function gr(r,e,t){return Us(r,e,t,n=>da(n,t.strings),fu)}function Pa(r,e,t){let n=`${r.kind}:${r.id}`,{text:s}=r;if(!s.trim())return g;if(r instanceof ye)return Fs(r,t);if(r.kind==="notice")return p`<div class="note notice">${M("info")}<span>${s}</span></div>`;if(r.kind==="text"&&!r.outputSchema)return p`<div class="text">
      ${gu(r,e.at(-1)??t.turn)}${gr(s,n,t)}
    </div>`;let i=!r.done&&(e.at(-1)??t.turn).status==="running";if(r.kind==="text"){let l=()=>ft(r.done?me(s):ar(s),n,t);if(!e.length)return p`<div class="panel">${l()}</div>`;let d=()=>p`<div class="panel">${l()}</div>`,u=Ma(s);return fr({key:n,kind:"typed",mark:i?"running":"braces",label:t.strings.toolResult,preview:u,details:d},e,t)}let o=i?t.strings.thinking:t.strings.reasoning,a=i?s.slice(-jt).trim().split(/(?<=[.!?])\s+/).at(-1):Mn(s);return fr({key:n,kind:"reasoning",mark:"reasoning",label:o,preview:a,details:()=>gr(s,n,t)},e,t)}function gu(r,{parts:e}){return r.speakerTitle?e.slice(0,e.indexOf(r)).findLast(s=>s.kind==="text"&&!!s.text.trim())?.speaker===r.speaker?g:p`<div class="speaker">${r.speakerTitle}</div>`:g}function Oa(r,e,t){let{strings:n}=t,s=["denied","skipped","expired"].includes(r.decision?.decision??""),i=r.status==="failed"&&!s,o=r.status==="completed"?me(r.result??"",JSON.parse):null,a=ht(o)&&A(o.length>1?n.rows:n.oneRow,{count:o.length.toLocaleString()}),l=r.interrupt?"suspended":r.queued?"queued":r.status,d=l==="suspended"?Rt(r.interrupt?[r.interrupt]:[],n):n[l],u={key:`call:${r.id}`,kind:"call",mark:s?"denied":l==="completed"?"check":l,label:r.label,preview:r.interrupt?"":r.status==="running"&&r.progress||(r.name===lr?mu:Ma)(Zs(r)),aside:p`${s?g:p`<span class=${l==="queued"?"":"sr-only"}>${d}</span>`}${a?p`<span class="count">${a}</span>`:g}
    ${s?g:Nt(r.startedAt,r.endedAt,l==="running",n)}`,details:()=>xu(r,t)},c=r.status==="completed"&&In(t.renderers.tools,r.name),m=c&&t.drawings.of(r,c,()=>o,{name:r.name,args:me(Zs(r)||"{}",JSON.parse)});return p`${fr(u,e,t)}
  ${i&&r.result?p`<div class="under failure">${r.result.slice(0,jt*2)}</div>`:g}
  ${On(r,t)}${m?p`<div class="under drawing">${m}</div>`:g}`}function Zs({decision:r,written:e}){return r?.editedArgs?D(r.editedArgs):e}function Ma(r){let e=ar(r.slice(0,jt*2));return J(e)?Object.values(e).map(lt).join(", "):D(e)}function mu(r){let e=ar(r.slice(0,jt*5)),t=J(e)&&e.questions;return ht(t)?t.map(({question:n})=>D(n)).join(" "):""}function Mn(r){return r.trimStart().slice(0,jt).split(`
`)[0]}function xu(r,e){let{strings:t}=e,n=Zs(r),s=(i,o)=>p`<div class="section">
      <div class="caption">${i}</div>
      ${ft(o,`${i}:${r.id}`,e)}
    </div>`;return p`<div class="panel">
    ${n&&n!=="{}"?s(t.toolArguments,ar(n)):g}
    ${r.result?s(r.status==="failed"?t.toolError:t.toolResult,me(r.result)):g}
    <div class="caption">${t.toolName} <code>${r.name}</code></div>
  </div>`}function La(r,e,t){let n=qa(r).filter(o=>!t||o instanceof ae||o.kind!=="text"),s=[],i=(o,a)=>{let l=e.places.place(o,()=>!(o instanceof ae)&&Su(o,r,e)||Na(o,[],e));if(!(o instanceof ae))return l;s.push(o);let u=(n[a+1]instanceof ae?[]:s.splice(0)).flatMap(c=>Ct(c).invocations);return p`${l}${$e(u,c=>c.id,c=>$u(c,e))}`};return p`<div class="turn" tabindex="-1" data-status=${r.status}>
    ${$e(n,o=>o,i)}
    ${Vs(r,e)}${Ta(e.queued,r,e)}
    ${r.error?Au(r.error,e):g}${Tu(r,e)}
  </div>`}function qa(r){let e=new Set(r.children);return[...r.parts.flatMap(n=>{if(n.kind!=="call"||!n.card)return[n];let s=n.decision||n.interrupt?[n]:[];return e.delete(n.card)?[...s,n.card]:s}),...e]}function Na(r,e,t){let n=(e.at(-1)??t.turn).status;return Ue([r,r.revision,t.version,n],()=>r instanceof ae?bu(r,[...e,r],t):r.kind!=="call"?Pa(r,e,t):r.card?On(r,t):Oa(r,e,t))}function bu(r,e,t){let{strings:n}=t,{status:s}=r,i=t.isOpen(r),o=s==="running"&&!r.queued,a=r.requests.length?"suspended":r.queued?"queued":s,l=a==="suspended"?Rt(r.requests,n):n[a],d=o&&us(r,n),u=d||(i?null:r.error?.message??r.task),c=Math.max(...r.invocations.map(m=>m.endedAt??0))||null;return p`<div
    class="card"
    role="group"
    aria-label=${r.title}
    data-status=${a}
    data-depth=${e.length}
  >
    <div class="head">
      <div class="line">
        ${M(a)}
        <button class="toggle" aria-expanded=${i} @click=${()=>t.toggle(e)}>
          <span class="title">${r.title}</span>
          <span class=${a==="running"||a==="completed"?"sr-only":"badge"}
            >${l}</span
          >
        </button>
        <span class="figures">
          ${Ks(r,n)}${Nt(r.queued?null:r.invocations[0].startedAt,c,o,n)}
        </span>
        ${M("chevron")}
      </div>
      <div class="below">
        ${u?p`<div class=${d?"subline doing":"subline"}>${Mn(D(u))}</div>`:g}
        ${Aa(r,t)}
      </div>
    </div>
    ${i?wu(r,e,t):ku(r,t)}
  </div>`}function wu(r,e,t){let{error:n,result:s}=r,i=s!=null&&s!==""&&!r.parts.some(a=>a.kind==="text"),o=`result:${r.id}`;return p`<div class="body">
    ${$e(yu(r),a=>a,a=>"agent"in a?vu(a,e,t):Na(a,e,t))}
    ${i?p`<div class="text">${typeof s=="string"?gr(s,o,t):ft(s,o,t)}</div>`:g}
    ${Vs(r,t)}
    ${n?p`<div class="failure box">${n.message}</div>`:g}
  </div>`}function yu(r){let e=new Map;r.parts.forEach((n,s)=>{e.set(n,s),n.kind==="call"&&n.card&&!e.has(n.card)&&e.set(n.card,s)}),r.invocations.forEach((n,s)=>e.set(n,r.joinedAt[s]));let t=n=>e.get(n)??r.parts.length;return[...r.invocations,...qa(r)].sort((n,s)=>t(n)-t(s))}function vu({id:r,task:e,title:t},n,s){if(!e)return g;let[i,o]=[`task:${r}`,D(e)],a=n.at(-1).invocations.length>1?t:s.strings.task;return fr({key:i,kind:"task",mark:"task",label:a,preview:Mn(o),details:()=>gr(o,i,s)},n,s)}function ku(r,e){let{asked:t,failed:n}=Ct(r),s=[...t.flatMap(i=>Ws(i,e,!0)??[]),...rn(r,e.turn).map(i=>tn(i,e.strings,e)),...n.map(({title:i})=>p`<div class="note" data-decision="failed">
          ${M("failed")}<span><b>${e.strings.failed}</b> ${i}</span>
        </div>`)];return s.length?p`<div class="outcomes">${s}</div>`:g}function $u(r,e){return ja(r,r.outputSchema,r.result,e)||g}function Su(r,e,t){if(r.kind!=="text"||!r.outputSchema||e.result==null)return null;let n=e.parts.findLast(s=>s.kind==="text");return r===n&&ja(r,r.outputSchema,e.result,t)}function ja(r,e,t,n){let s=In(n.renderers.schemas,e),i=s&&n.drawings.of(r,s,()=>structuredClone(t),{name:e});return i&&p`<div class="drawing">${i}</div>`}function Au({message:r,code:e},t){return p`<div class="failure box note">
    ${M("failed")}<span
      ><b>${t.strings.turnFailed}</b> ${r}
      ${e?p`<code>${e}</code>`:g}</span
    >
  </div>`}function Tu(r,e){let{strings:t}=e,{status:n}=r;return n==="running"?p`<div class="totals">
      <span class="state">${M("running")}${t.working}</span
      >${Nt(r.startedAt,null,!0,t)}
    </div>`:p`<div class="totals">
    ${n==="stopped"?p`<span class="state">${M("stopped")}${t.stopped}</span>`:g}
    ${Ks(r,t)}${Nt(r.startedAt,r.endedAt,!1,t)}
  </div>`}var Ln=class extends W{constructor(){super(...arguments);this.requests=new Set;this.announcement="";this.changes=null}static{this.styles=[ge,vn,An,ro,Ea,_a]}static{this.properties={turn:{attribute:!1,hasChanged:()=>!0},renderers:{attribute:!1},strings:{attribute:!1},hideText:{attribute:"hide-text",type:Boolean},sending:{type:Boolean},actions:{attribute:!1},queued:{attribute:!1},user:{attribute:!1}}}get answers(){return this.view?.answers.handed()??[]}willUpdate(t){let{turn:n}=this;if(!n)return void(this.view=void 0);let s=this.view?.turn.id!==n.id;s&&(this.view=new Pn(n,()=>this.requestUpdate(),a=>this.dispatchEvent(Bs(a))),this.statuses=void 0);let i=this.view,o=n.interrupts!==this.interrupts;(s||o||t.has("strings")||t.has("renderers"))&&(i.strings={...at,...this.strings},i.renderers=this.renderers??{},i.version++),i.turn=n,i.sending=this.sending,i.actions=this.actions??{},i.queued=this.queued??[],i.user=this.user,["hideText","sending","actions","queued","user"].some(a=>t.has(a))&&i.version++,this.changes=i.places.changes(n,i.version),this.changes||this.announce(n,i.strings),this.interrupts=n.interrupts}announce(t,n){let s=t.requests.filter(({id:a})=>!this.requests.has(a));this.requests=new Set(t.requests.map(({id:a})=>a));let i=this.statuses;if(this.statuses=new Map(t.children.map(a=>[a.id,Qs(a)])),!i)return;let o=[...t.children.filter(a=>i.get(a.id)!==Qs(a)&&!a.requests.length).map(a=>A(n.announcement,{title:a.title,status:n[Qs(a)]})),...s.map(a=>!a.metadata?.approvers&&a.message||Rt([a],n))];t.error?this.announcement=`${n.turnFailed}. ${t.error.message}`:o.length&&(this.announcement=o.join(". "))}update(t){let n=this.shadowRoot.activeElement,s=[];for(let a=n;a;a=a.parentElement)a.matches(".card, .turn")&&s.push(a);if(super.update(t),!n||n.isConnected&&!n.matches("[hidden]"))return;let i=s.find(a=>a.isConnected);(i?.matches(".card")?i.querySelector(".toggle"):i)?.focus({preventScroll:!0})}updated(){this.view?.answers.handOver()}render(){return this.turn?this.changes?(this.view.places.apply(this.changes),F):p`${La(this.turn,this.view,this.hideText)}
      <div class="sr-only" aria-live="polite">${this.announcement}</div>`:g}};function Qs(r){return r.queued?"queued":r.status}customElements.define("cuecard-turn",Ln);async function Da(r){if(isSecureContext)return navigator.clipboard.writeText(r).then(()=>!0,()=>!1);let e=n=>{n.clipboardData.setData("text/plain",r),n.preventDefault()};document.addEventListener("copy",e);let t=document.execCommand("copy");return document.removeEventListener("copy",e),t}var _u=1500;function Xs({content:r},e){let[t,n]=[Ne(r),Gt(r)];return p`<h2 class="sr-only">${e.youSaid}</h2>
    ${n.length?p`<div class="attachments">${n.map(s=>en(s,e))}</div>`:g}
    ${t?p`<div class="bubble" dir="auto">${t}</div>`:g}`}var ei=O`
  .said {
    position: relative;
    display: flex;
    flex-direction: column;
    align-items: flex-end;
    gap: 4px;
  }
  .bubble,
  .file {
    max-width: 85%;
    padding: 8px 14px;
    border-radius: calc(var(--_radius) + 4px);
    background: var(--_hover);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .attachments {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    align-items: end;
    gap: 6px;
    width: 85%;
  }
  .attachments img {
    max-width: min(100%, 280px);
    max-height: 200px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
`,Ys=class extends W{constructor(){super(...arguments);this.revision=0;this.busy=!1;this.last=!1;this.versions=1;this.version=0;this.renderers={};this.strings=Pe;this.showVersion=()=>{};this.editing="";this.copied=""}static{this.properties={turn:{},revision:{},busy:{},last:{},versions:{},version:{},renderers:{},strings:{},editing:{state:!0},copied:{state:!0}}}render(){let{turn:t,strings:n,busy:s}=this,i=t.messages,o=i.at(-1);return p`
      ${i.map(a=>a.id===this.editing?this.editor(a):this.said(a))}
      <h2 class="sr-only">${n.teamSaid}</h2>
      <cuecard-turn
        .turn=${t}
        .renderers=${this.renderers}
        .strings=${n}
        .sending=${s&&this.last}
      ></cuecard-turn>
      <div class="actions reply ${this.last?"":"shy"}" ?hidden=${t.status==="running"}>
        ${this.last&&t.status==="failed"?p`<button
                class="button"
                ?disabled=${s}
                @click=${()=>this.conversation.retry(t)}
              >
                ${n.tryAgain}
              </button>`:g}
        ${t.text?this.copyButton(t.id,n.copyReply,t.text):g}
        ${o?K("again",n.regenerate,()=>this.conversation.redo(t,o),s):g}
      </div>
      <span class="sr-only" role="status">${this.copied?n.copied:""}</span>
    `}said(t){let{strings:n}=this;return p`<div class="said">
      ${Ue([t,n],()=>Xs(t,n))}
      <div class="actions">
        <span class="actions shy">
          ${this.copyButton(t.id,n.copyMessage,Ne(t.content))}
          ${K("edit",n.editMessage,()=>this.edit(t.id),this.busy)}
        </span>
        ${this.versions>1&&t===this.turn.messages.at(-1)?this.switcher():g}
      </div>
    </div>`}switcher(){let{strings:t,version:n,versions:s}=this;return p`<span
      class="actions"
      role="group"
      aria-label=${A(t.version,{number:n+1,count:s})}
    >
      ${K("previous",t.previousVersion,()=>this.showVersion(n-1),n===0)}
      <span aria-hidden="true">${n+1} / ${s}</span>
      ${K("next",t.nextVersion,()=>this.showVersion(n+1),n===s-1)}
    </span>`}editor(t){return p`<form class="box" @submit=${async i=>{i.preventDefault();let o=this.renderRoot.querySelector("textarea").value.trim(),a=Lr(o,Gt(t.content));a.length&&await this.conversation.redo(this.turn,{...t,content:a})&&(this.editing="")}} @keydown=${i=>i.key==="Escape"&&!ir(i)&&this.edit("")}>
      <textarea
        class="growing"
        dir="auto"
        aria-label=${this.strings.editMessage}
        .value=${Ne(t.content)}
        @keydown=${Qr}
      ></textarea>
      <button type="button" class="button quiet" @click=${()=>this.edit("")}>
        ${this.strings.cancel}
      </button>
      <button class="button primary" ?disabled=${this.busy}>${this.strings.send}</button>
    </form>`}async edit(t){this.editing=t,await this.updateComplete,this.renderRoot.querySelector(t?"textarea":"[data-does=edit]")?.focus()}copyButton(t,n,s){return K(this.copied===t?"check":"copy",n,async()=>{await Da(s)&&(this.copied=t,setTimeout(()=>this.copied="",_u))})}static{this.styles=[ge,Be,ei,O`
      :host {
        position: relative;
      }
      .actions {
        display: flex;
        align-items: center;
        gap: 2px;
        color: var(--_muted);
        font-size: 12.5px;
        font-variant-numeric: tabular-nums;
      }
      .reply {
        margin: 4px 0 0 -6px;
      }
      .reply .button {
        margin: 4px 6px;
        color: var(--_text);
      }
      form {
        display: flex;
        flex-wrap: wrap;
        justify-content: flex-end;
        gap: 8px;
        margin-bottom: 16px;
        padding: 12px 12px 10px 16px;
      }
      @media not (pointer: coarse) {
        .shy {
          opacity: 0;
          transition: opacity 0.12s;
        }
        .said:hover .shy,
        :host(:hover) .reply,
        .shy:focus-within {
          opacity: 1;
        }
      }
    `]}};customElements.define("cuecard-exchange",Ys);var ti=760,Ua=O`
  :host {
    height: 100%;
    min-height: 360px;
    container-type: inline-size;
    background: var(--_background);
  }
  :host([page]) {
    position: fixed;
    inset: 0;
    min-height: 0;
  }
  .frame {
    position: relative;
    display: flex;
    height: 100%;
    min-height: inherit;
    overflow: hidden;
  }
  /* New credentials may be another user's. A quick renewal shows nothing, and keeps the focus. */
  [data-user="checking"] {
    opacity: 0;
    transition: opacity 0s 0.3s;
  }
  [data-user="unconfirmed"] :is(nav, .scrim, .top, .view, .latest, .suggestions, cuecard-composer),
  [data-user="unconfirmed"] > .sr-only {
    display: none;
  }
  [data-user="unconfirmed"] .main {
    justify-content: center;
  }
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 264px;
    border-inline-end: 1px solid var(--_border);
    background: var(--_subtle);
  }
  .top {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    height: 52px;
    padding: 0 10px;
  }
  nav .button {
    flex: 1;
    justify-content: flex-start;
    padding: 0 10px;
    border-color: var(--_border);
    box-shadow: 0 1px 2px #0000000a;
  }
  cuecard-threads {
    flex: 1;
    padding: 0 10px 16px;
    overflow-y: auto;
    scrollbar-width: thin;
  }
  .main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .main > .top {
    padding: 0 20px;
    border-bottom: 1px solid var(--_border);
  }
  .title {
    flex: 1;
    margin: 0;
    overflow: hidden;
    font-size: 13.5px;
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .view {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    scrollbar-gutter: stable both-edges;
    scrollbar-width: thin;
  }
  .view:focus-visible {
    outline-offset: -2px;
  }
  .column {
    width: 100%;
    max-width: var(--cuecard-width, 800px);
    margin: 0 auto;
    padding: 0 24px;
  }
  .view .column {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
    padding-block: 28px 20px;
  }
  .outgoing {
    margin-bottom: 32px;
    opacity: 0.7;
  }
  .loading {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 8px;
    color: var(--_muted);
    font-size: 13px;
  }
  .dock {
    position: relative;
    flex: none;
    padding-bottom: 20px;
  }
  .latest {
    position: absolute;
    bottom: calc(100% + 10px);
    left: 50%;
    translate: -50%;
    border-radius: 99px;
    box-shadow: 0 2px 10px #0000001a;
  }
  .notice {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 38px;
    margin-bottom: 8px;
    padding: 4px 6px 4px 12px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_subtle);
    font-size: 13px;
  }
  .notice span {
    flex: 1;
    overflow-wrap: anywhere;
  }
  .notice > .icon {
    color: var(--_warning);
  }
  .notice[role="alert"] {
    border-color: color-mix(in srgb, var(--_danger) 30%, var(--_surface));
    background: color-mix(in srgb, var(--_danger) 5%, var(--_surface));
  }
  .notice[role="alert"] > .icon {
    color: var(--_danger);
  }
  .notice .button {
    flex: none;
    min-height: 28px;
  }
  .hint {
    margin: 8px 0 -6px;
    color: var(--_muted);
    font-size: 12px;
    text-align: center;
  }
  .dropping cuecard-composer {
    border-radius: calc(var(--_radius) + 4px);
    outline: 2px dashed var(--_accent);
    outline-offset: 3px;
  }

  .empty {
    overflow-y: auto;
  }
  .empty > .top {
    border-color: transparent;
  }
  .empty .view {
    display: none;
  }
  .empty .column {
    max-width: 688px;
  }
  .welcome {
    margin-top: auto;
  }
  .welcome h1 {
    margin: 0 0 24px;
    font-size: 28px;
    font-weight: 600;
    letter-spacing: -0.025em;
    line-height: 1.25;
    text-align: center;
    overflow-wrap: anywhere;
  }
  ul.suggestions {
    display: grid;
    gap: 6px;
    margin: 0 auto auto;
    padding-bottom: 14vh;
    list-style: none;
  }
  .suggestions button {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    width: 100%;
    padding: 10px 16px;
    border-radius: var(--_radius);
    background: var(--_subtle);
    font-size: 14px;
    overflow-wrap: anywhere;
  }
  .suggestions button:hover {
    background: var(--_hover);
  }
  .suggestions .icon {
    color: var(--_accent);
  }

  .narrow,
  .scrim {
    display: none;
  }
  .unlisted .narrow {
    display: contents;
  }
  @container (max-width: ${ti}px) {
    .narrow {
      display: contents;
    }
    nav {
      position: absolute;
      inset-block: 0;
      z-index: 3;
      display: none;
      width: min(300px, 86%);
    }
    .drawer nav {
      display: flex;
    }
    .drawer .scrim {
      position: absolute;
      inset: 0;
      z-index: 2;
      display: block;
      background: #0007;
    }
    .main > .top {
      padding: 0 10px;
    }
    .column {
      padding-inline: 14px;
    }
    .dock {
      padding-bottom: 14px;
    }
    .welcome h1 {
      font-size: 23px;
    }
  }
`;function za(r,e){return p`<div class="notice" role="alert">
    ${M("failed")}<span>${Et(r,e)}</span>
  </div>`}function Ba(r,e){let{problem:t,offline:n,answers:s,open:i}=r,o=s.size>0&&s.size<i.length,a={count:s.size,total:i.length};return p`<div role="status">
      ${n?p`<div class="notice">${M("running")}<span>${e.reconnecting}</span></div>`:g}
      ${o?p`<div class="notice">${M("suspended")}<span>${A(e.answersHeld,a)}</span></div>`:g}
    </div>
    ${t?p`<div class="notice" role="alert">
            ${M("failed")}<span
              >${A(e[t.kind],{reason:Et(t.error,e)})}</span
            >
            ${t.kind==="answersNotSent"?p`<button class="button" @click=${()=>r.resume()}>
                    ${e.tryAgain}
                  </button>`:K("close",e.dismiss,()=>r.dismiss())}
          </div>`:g}`}var qn=class{constructor(e){this.following=!0;this.#t=0;this.#r=e}#e;#t;#r;watch(e){this.#e=e;let t=new ResizeObserver(()=>this.following?this.toEnd():this.#i());t.observe(e),t.observe(e.firstElementChild),e.addEventListener("scroll",()=>this.#i(),{passive:!0}),e.addEventListener("click",n=>this.#s(n),{capture:!0})}toEnd(){this.#n(!0),this.#e&&(this.#e.scrollTop=this.#e.scrollHeight,this.#t=this.#e.scrollTop)}hold(){this.#n(!1),requestAnimationFrame(()=>requestAnimationFrame(()=>this.#i()))}#s(e){let t=n=>n instanceof Element&&n.matches("summary, [aria-expanded]");e.composedPath().some(t)&&this.hold()}#i(){let{scrollTop:e,scrollHeight:t,clientHeight:n}=this.#e;t-e-n<=4?this.#n(!0):e<this.#t&&this.#n(!1),this.#t=e}#n(e){e!==this.following&&(this.following=e,this.#r())}};function ri(r){return new it("sessionStorage","token",r)}function ni(r){let e=new it("sessionStorage","key",r),t=/^#key=([!-~]+)$/.exec(location.hash)?.[1];return t&&(e.set(t),history.replaceState(history.state,"",location.pathname+location.search)),e.get()}function Ha(r,e,t){return p`<form class="notice sign-in" @submit=${s=>{s.preventDefault();let{value:i}=s.target.querySelector("input");t(i.trim().replace(/^bearer +/i,""))}}>
    <span role="alert">${r||e.tokenNeeded}</span>
    <input
      type="password"
      required
      pattern=" *[!-~][ -~]*"
      autocomplete="off"
      aria-label=${e.token}
      placeholder=${e.token}
    />
    <button class="button">${e.signIn}</button>
  </form>`}var Fa=O`
  .sign-in {
    flex-wrap: wrap;
  }
  .sign-in span {
    min-width: 12em;
  }
  .sign-in input {
    flex: 1;
    min-width: 8em;
    min-height: 28px;
    padding: 0 8px;
    border: 1px solid var(--_border-strong);
    border-radius: 6px;
    background: var(--_surface);
    color: inherit;
    font: inherit;
  }
  .sign-out {
    text-decoration: underline;
  }
`;var Eu=864e5,si=class extends W{constructor(){super(...arguments);this.items=[];this.status="loading";this.current="";this.strings=Pe;this.open=()=>{};this.deleted=()=>{};this.error=""}static{this.properties={items:{},status:{},current:{},strings:{},acting:{state:!0},error:{state:!0}}}render(){let{strings:t,items:n,status:s}=this,i=["today","thisWeek","earlier"].map(o=>{let a=n.filter(l=>Cu(l)===o);return a.length?p`<h2>${t[o]}</h2>
            <ul>
              ${$e(a,l=>l.id,l=>this.row(l))}
            </ul>`:g});return p`
      ${this.error?p`<p class="error" role="alert">${this.error}</p>`:g}
      ${s==="failed"?p`<p class="error" role="alert">${Et(this.threads.error,t)}</p>`:g}
      ${s==="offline"?p`<p>${t.threadsOffline}</p>`:g}
      ${s==="ready"&&!n.length?p`<p>${t.noThreads}</p>`:g}
      ${i}
      ${this.threads.cursor?p`<button class="button quiet" @click=${()=>this.attempt(this.threads.more())}>
              ${t.olderThreads}
            </button>`:g}
    `}row(t){let{strings:n}=this,{id:s,title:i,status:o}=t,a=this.acting?.id===s&&this.acting.on;if(a)return p`<li class="acting" @keydown=${this.escape}>
        ${a==="edit"?this.renaming(t):this.deleting(s)}
      </li>`;let l=o==="running"||o==="suspended"||o==="failed";return p`<li data-id=${s} class=${s===this.current?"current":""}>
      <button
        class="open"
        title=${i}
        aria-current=${s===this.current}
        @click=${()=>this.open(s)}
      >
        <span class="title" dir="auto">${i}</span>
        ${l?p`<span class=${o}>${M(o)}<span class="sr-only">${n[o]}</span></span>`:g}
      </button>
      <span class="tools">
        ${K("edit",A(n.renameThread,{title:i}),()=>this.act({id:s,on:"edit"}))}
        ${K("trash",A(n.deleteThread,{title:i}),()=>this.act({id:s,on:"trash"}))}
      </span>
    </li>`}renaming({id:t,title:n}){return p`<form @submit=${async i=>{i.preventDefault();let o=this.renderRoot.querySelector("input").value.trim();(!o||o===n||await this.attempt(this.threads.rename(t,o)))&&this.act()}}>
      <input
        class="field first"
        aria-label=${this.strings.threadTitle}
        maxlength="256"
        value=${n}
      />
      <button class="button primary">${this.strings.rename}</button>
      <button type="button" class="button" @click=${()=>this.act()}>
        ${this.strings.cancel}
      </button>
    </form>`}deleting(t){return p`<form aria-labelledby="question" @submit=${async s=>{s.preventDefault(),await this.attempt(this.threads.delete(t))&&this.deleted(t)}}>
      <span id="question">${this.strings.confirmDelete}</span>
      <button class="button danger">${this.strings.delete}</button>
      <button type="button" class="button first" @click=${()=>this.act()}>
        ${this.strings.cancel}
      </button>
    </form>`}async act(t){let n=CSS.escape(this.acting?.id??"");[this.acting,this.error]=[t,""],await this.updateComplete;let s=this.renderRoot.querySelector(t?".first":`[data-id="${n}"] .open`);s?.focus(),s instanceof HTMLInputElement&&s.select()}escape(t){t.key!=="Escape"||ir(t)||(t.stopPropagation(),this.act())}async attempt(t){return this.error=await t.then(()=>"",n=>A(this.strings.notChanged,{reason:Et(n,this.strings)})),!this.error}static{this.styles=[ge,Be,O`
      :host {
        font-size: 13.5px;
      }
      h2,
      p {
        margin: 16px 10px 4px;
        color: var(--_muted);
        font-size: 12px;
        font-weight: 500;
      }
      p {
        font-size: 13px;
        font-weight: 400;
        overflow-wrap: anywhere;
      }
      .error {
        position: sticky;
        top: 0;
        z-index: 1;
        background: var(--_subtle);
        color: var(--_danger);
      }
      ul {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1px;
        margin: 0;
        padding: 0;
        list-style: none;
      }
      li {
        position: relative;
        display: flex;
        align-items: center;
        border-radius: 7px;
      }
      li:hover,
      .current {
        background: color-mix(in srgb, var(--_text) 6%, transparent);
      }
      .current {
        font-weight: 500;
      }
      .open {
        display: flex;
        flex: 1;
        align-items: center;
        gap: 8px;
        min-width: 0;
        min-height: 34px;
        padding: 0 10px;
        border-radius: 7px;
      }
      .open:focus-visible {
        outline-offset: -2px;
      }
      .title {
        flex: 1;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      .open .icon {
        display: block;
        width: 14px;
        height: 14px;
      }
      .running {
        color: var(--_accent);
      }
      .suspended {
        color: var(--_warning);
      }
      .failed {
        color: var(--_danger);
      }
      .tools {
        display: flex;
        padding-inline-end: 3px;
      }
      @media not (pointer: coarse) {
        li:not(:hover, :has(:focus-visible)) .tools {
          width: 0;
          padding: 0;
          overflow: hidden;
        }
      }
      li.acting {
        padding: 8px;
        border: 1px solid var(--_border);
        background: var(--_surface);
      }
      form {
        display: grid;
        flex: 1;
        grid-template-columns: 1fr 1fr;
        gap: 8px;
        min-width: 0;
      }
      form > :first-child {
        grid-column: 1 / -1;
      }
      .button.danger {
        color: var(--_danger);
      }
      .button.quiet {
        width: 100%;
        margin-top: 8px;
      }
    `]}};function Cu({updatedAt:r}){let e=new Date().setHours(0,0,0,0)-Date.parse(r);return e<=0?"today":e<=6*Eu?"thisWeek":"earlier"}customElements.define("cuecard-threads",si);var Nn=class extends W{constructor(){super(...arguments);this.url=".";this.thread="";this.threadParam="";this.page=!1;this.hideThreads=!1;this.heading="";this.suggestions=[];this.strings={};this.headers={};this.token="";this.tools=[];this.renderers={};this.#t=this.#P();this.#n="";this.#o=new Map;this.#a=Pe;this.#d=new qn(()=>this.#g());this.#l=!1;this.#p=!1;this.#h=new sr;this.#c=0;this.#u=!1;this.#S=document.title;this.#f=()=>this.#x&&(this.thread=ds(this.#x));this.#w=()=>{!this.page||!this.#e||(this.#e.operatorKey=ni(this.url),this.#s.refresh())};this.#m=()=>this.#e&&void this.#t.recheck(this.#e);this.#E=t=>{this.#b(t),this.#v(!1),this.#k()};this.#N=t=>{this.#o.delete(t),t===this.thread&&this.#b("","replaceState"),this.#$("nav .button")};this.#M=async t=>{let n=this.#A;this.#n&&!this.#i.turns.length&&(this.#o.set("",n).delete(this.#n),this.#b("","replaceState"),this.#_());let s=this.#i.send(t);this.#d.toEnd(),this.requestUpdate(),!await s&&(n.putBack(t),this.#y?.requestUpdate())};this.#L=t=>{ri(this.url).set(t),this.token=t,t||this.#T(),this.#k()}}static{this.properties={url:{},thread:{},threadParam:{attribute:"thread-param"},page:{type:Boolean,reflect:!0},hideThreads:{type:Boolean,attribute:"hide-threads"},heading:{},suggestions:{type:Array},strings:{type:Object},headers:{attribute:!1},token:{attribute:!1},tools:{attribute:!1},renderers:{attribute:!1}}}#e;#t;#r;#s;#i;#n;#o;#a;#d;#l;#p;#h;#c;#u;#S;#f;#w;#m;connectedCallback(){super.connectedCallback(),addEventListener("popstate",this.#f),addEventListener("hashchange",this.#w),addEventListener("focus",this.#m),this.requestUpdate()}disconnectedCallback(){super.disconnectedCallback(),removeEventListener("popstate",this.#f),removeEventListener("hashchange",this.#w),removeEventListener("focus",this.#m),this.#s?.close(),this.#i?.close(),this.#e=void 0}focus(){this.#y?.focus()}get#x(){return this.threadParam||(this.page?"thread":"")}get#R(){return this.page?this.#e.unauthorized:void 0}get#y(){return this.renderRoot.querySelector("cuecard-composer")}get#A(){return this.#o.has(this.#n)||this.#o.set(this.#n,new or),this.#o.get(this.#n)}#g(){this.#c||=requestAnimationFrame(()=>{this.#c=0,this.requestUpdate()})}shouldUpdate(){return this.isConnected}willUpdate(t){(t.has("strings")||!this.#e)&&(this.#a={...Pe,...this.strings});let n=!this.#e||t.has("url"),s=n||t.has("token")||t.has("headers");s&&this.#t.tag&&t.has("thread")&&(this.#r=this.#n),n?(this.page&&!this.hasUpdated&&(this.token||=ri(this.url).get()),this.thread||this.#f(),this.#I()):(this.thread||"")!==this.#n&&this.#_(),s&&this.#t.notice(this.#e)}#I(){let t=this.#t;this.#s?.close(),this.#e=new qr(this.url,{credentials:()=>this,tag:()=>t.tag,mismatch:()=>t===this.#t&&this.#T()}),this.page&&(this.#e.operatorKey=ni(this.url)),this.#s=new Zr(this.#e,()=>this.#g()),this.#s.refresh(),this.#_(),this.#g()}#P(){return new Gr({first:()=>this.#e&&this.#I(),same:()=>{this.#r=void 0,this.#i.signedIn(),this.#e&&this.#s.refresh()},other:()=>this.#T(),changed:()=>this.#g()})}#T(){this.#t.close(),this.#t=this.#P(),this.#o.clear(),this.#h=new sr,this.thread===(this.#r??this.thread)&&this.#b("","replaceState"),this.#r=void 0,this.#i.close(),this.#e=void 0,this.requestUpdate()}firstUpdated(){this.#d.watch(this.renderRoot.querySelector(".view")),new ResizeObserver(()=>this.#l&&this.clientWidth>ti&&this.#v(!1)).observe(this),this.page&&this.#k()}#_(){this.#i?.close(),this.#n=this.thread||"";let t={routes:this.#e,tools:()=>this.tools,changed:()=>this.#g(),stored:()=>{this.#s.remember(n.id),this.isConnected&&this.#s.refresh(),!(n!==this.#i||this.#n)&&(this.#o.set(n.id,this.#A).delete(""),this.#n=n.id,this.#b(n.id))}},n=this.#i=new Jr(t,this.#n||void 0);this.#n&&n.load(),this.#d.toEnd(),this.#O("replaceState")}#b(t,n="pushState"){t!==this.thread&&(this.thread=t,this.#O(n),this.dispatchEvent(new CustomEvent("cuecard-thread",{detail:{thread:t},bubbles:!0,composed:!0})))}#O(t){this.#x&&Zi(this.#x,this.#e.stored&&this.thread||"",t)}#E;#N;#M;#L;#v(t){t!==this.#l&&(this.#l=t,this.requestUpdate(),this.#$(t?"nav .button":"[data-does=menu]"))}async#k(){matchMedia("(pointer: coarse)").matches||await this.#$("cuecard-composer")}async#$(t){await this.updateComplete,await this.#y?.updateComplete,this.renderRoot.querySelector(t)?.focus({preventScroll:!0})}#C(t){t.dataTransfer?.types.includes("Files")&&(t.preventDefault(),this.#p=t.type==="dragover",t.type==="drop"&&this.#y.attach([...t.dataTransfer.files]),this.#g())}get#q(){return this.#t.state==="unconfirmed"?"":this.#s.items.find(({id:n})=>n===this.thread)?.title??this.#i.title}updated(){this.page&&(document.title=this.#q||this.#S);let t=this.renderRoot.querySelector(".sign-in input");t&&!this.#u&&this.#$(".sign-in input"),this.#u=t!==null}render(){let[t,n]=[this.#a,this.#i],{status:s}=this.#s,i=this.#R!==void 0&&s==="failed",o=!this.hideThreads&&s!=="closed"&&!i,a=!n.turns.length&&!n.busy;return p`<div
      data-user=${this.#t.state}
      class=${Qn({frame:!0,drawer:this.#l,unlisted:!o,dropping:this.#p})}
      @dragover=${this.#C}
      @dragleave=${this.#C}
      @drop=${this.#C}
    >
      ${o?Jt(this.#t,this.#j()):g}
      <div
        class=${Qn({main:!0,empty:a})}
        role=${this.page?"main":g}
        ?inert=${o&&this.#l}
      >
        <div class="top">
          <span class="narrow"
            >${o?K("menu",t.showThreads,()=>this.#v(!0)):g}</span
          >
          ${a?g:p`<h1 class="title">${this.#q||t.newThread}</h1>
                  <span class="narrow"
                    >${K("plus",t.newThread,()=>this.#E(""))}</span
                  >`}
        </div>
        ${a?p`<div class="column welcome"><h1>${this.heading||t.heading}</h1></div>`:g}
        <div
          class="view"
          role="region"
          tabindex="0"
          aria-label=${t.conversation}
          @cuecard-answer=${l=>n.answer(l.detail)}
          @cuecard-withdraw=${l=>n.withdraw(l.detail.interruptId)}
        >
          <div class="column">${this.#D()}</div>
        </div>
        ${Jt(this.#t,this.#z())} ${a?this.#B():g}
      </div>
      <span class="sr-only" role="status">${this.#h.about(n,t)}</span>
    </div>`}#j(){let[t,n]=[this.#a,this.#s],s=()=>this.#v(!1);return p`<nav
        aria-label=${t.threads}
        @keydown=${i=>i.key==="Escape"&&s()}
      >
        <div class="top">
          <button class="button" @click=${()=>this.#E("")}>
            ${ze("plus")}${t.newThread}
          </button>
          <span class="narrow">${K("close",t.hideThreads,s)}</span>
        </div>
        <cuecard-threads
          .threads=${n}
          .items=${n.items}
          .status=${n.status}
          .current=${this.thread}
          .strings=${t}
          .open=${this.#E}
          .deleted=${this.#N}
        ></cuecard-threads>
      </nav>
      <div class="scrim" @click=${s}></div>`}#D(){let{turns:t,branches:n,outgoing:s,phase:i}=this.#i,o=Li(t.map(({id:l})=>l),n);return p`${$e(t,(l,d)=>`${this.#i.id} ${d}`,l=>this.#U(l,o.get(l.id)))}
    ${s?p`<div class="said outgoing">${Xs(s,this.#a)}</div>`:g}
    ${i==="loading"&&!t.length?p`<p class="loading">${M("running")}${this.#a.loading}</p>`:g}`}#U(t,n){let s=this.#i,i=o=>{this.#d.hold(),s.load(n.branches[o])};return p`<cuecard-exchange
      .conversation=${s}
      .turn=${t}
      .revision=${t.revision}
      .busy=${s.busy}
      .last=${t===s.turns.at(-1)}
      .versions=${n?.branches.length??1}
      .version=${n?.shown??0}
      .showVersion=${i}
      .renderers=${this.renderers}
      .strings=${this.#a}
    ></cuecard-exchange>`}#z(){let[t,n]=[this.#a,this.#i],{phase:s,stopping:i,open:o}=n,a=o.length?"waiting":"ready",l=s==="idle"?a:s==="loading"?s:i?"stopping":"running",d=this.#s.status==="closed"&&this.#x&&t.threadsUnlisted,u=this.#e.stored?d:t.threadsClosed,c=this.#R,{state:m,error:f}=this.#t,x=m==="unconfirmed"?za(f,t):Ba(n,t),v=p`<button class="sign-out" @click=${()=>this.#L("")}>
      ${t.signOut}
    </button>`;return p`<div class="column dock">
      <button
        class="button latest"
        ?hidden=${this.#d.following}
        @click=${()=>this.#d.toEnd()}
      >
        ${ze("down")}${t.latest}
      </button>
      ${c===void 0?x:Ha(c,t,this.#L)}
      <cuecard-composer
        .draft=${this.#A}
        .strings=${t}
        .mode=${l}
        .send=${this.#M}
        .stop=${()=>n.stop()}
      ></cuecard-composer>
      ${u?p`<p class="hint">${u}</p>`:g}
      ${this.page&&this.token?p`<p class="hint">${v}</p>`:g}
    </div>`}#B(){let t=n=>{this.#M(n),this.#k()};return p`<ul class="column suggestions" aria-label=${this.#a.suggestions}>
      ${(Array.isArray(this.suggestions)?this.suggestions:[]).map(n=>p`<li>
            <button @click=${()=>t(n)}>${n}${ze("arrow")}</button>
          </li>`)}
    </ul>`}static{this.styles=[ge,Be,ei,Ua,Fa]}};customElements.define("cuecard-chat",Nn);var jn=class extends W{constructor(){super(...arguments);this.cards=new _e;this.read={count:0};this.claimed=new WeakSet;this.sending=!1}static{this.styles=O`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 24px;
      align-content: start;
    }
    :host([hidden]) {
      display: none;
    }
  `}static{this.properties={events:{attribute:!1,hasChanged:()=>!0},agent:{attribute:!1},actions:{attribute:!1},renderers:{attribute:!1},strings:{attribute:!1},hideText:{attribute:"hide-text",type:Boolean}}}get turns(){return this.cards.turns}feed(t){this.cards.feed(t),t.type==="RUN_STARTED"&&(this.sending=!1),this.requestUpdate()}connectedCallback(){super.connectedCallback(),this.hasUpdated&&this.subscribe()}disconnectedCallback(){super.disconnectedCallback(),this.subscription?.unsubscribe()}willUpdate(t){if(t.has("agent")&&(t.get("agent")&&this.reset(),this.subscribe()),t.has("events")){let n=this.events??[];n[this.read.count-1]!==this.read.last&&this.reset();for(let s of n.slice(this.read.count))this.cards.feed(s);this.read={count:n.length,last:n.at(-1)}}}reset(){this.cards=new _e,this.read={count:0},this.sending=!1}subscribe(){this.subscription?.unsubscribe(),this.subscription=this.agent?.subscribe({onEvent:({event:t})=>this.feed(t)})}async onAnswer(t){let n=t.currentTarget;for(await new Promise(o=>setTimeout(o));this.agent?.isRunning&&n.turn?.status==="suspended";)await new Promise(o=>setTimeout(o,20));t.defaultPrevented&&this.claimed.add(t.detail);let s=this.turns.at(-1),i=n.answers.filter(o=>!this.claimed.has(o));!this.agent||this.sending||n.turn!==s||!i.length||i.length<s.interrupts.length||(this.setSending(!0),await this.agent.runAgent({resume:i}).finally(()=>this.setSending(!1)))}setSending(t){this.sending=t,this.requestUpdate()}render(){let{agent:t,actions:n,renderers:s,strings:i,hideText:o,sending:a}=this,l=d=>p`<cuecard-turn
        .turn=${d}
        .actions=${t&&d.status!=="running"?void 0:n}
        .renderers=${s}
        .strings=${i}
        .hideText=${o}
        .sending=${a}
        @cuecard-answer=${this.onAnswer}
      ></cuecard-turn>`;return $e(this.turns,d=>d.id,d=>Ue([d,d.revision,n,s,i,o,a],()=>l(d)))}};customElements.define("cuecard-cards",jn);export{ae as Card,_e as Cards,ye as PostedMessage,st as Text,De as ToolCall,Te as Turn,Ji as fold,ru as threadActions};
